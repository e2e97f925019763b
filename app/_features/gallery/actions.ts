/** What is done to the selection. It never stays selected, or the next action would overwrite this one. */
import { picturesText } from '@/app/_state/actions';
import { session } from '@/app/_state/studio';
import { setOnItems, type LabelledItem } from '@/lib/studio';
import { offer, reveal, selectedOn, useGallery } from './selection';

export function removeSelected(ids: readonly number[]): void {
  session.edit(`removing ${picturesText(ids)}`, () => setOnItems(ids, { removed: true }), ids);
}

export function moveSelected(ids: readonly number[], toTest: boolean): void {
  const text = `moving ${picturesText(ids)} ${toTest ? 'to' : 'out of'} the test set`;
  session.edit(text, () => setOnItems(ids, { split: toTest ? 'test' : undefined }), ids);
}

/** After a key, the next picture is selected, so that one key a picture works through the list. */
export function actOnSelection(
  order: readonly LabelledItem[],
  by: 'key' | 'button',
  action: (ids: number[]) => void,
): void {
  const ids = selectedOn(order, useGallery.getState().selected).map(({ id }) => id);
  if (ids.length === 0) return;
  const next = order.findIndex(({ id }) => id === ids.at(-1)) + 1;
  action(ids);
  if (by === 'key' && next < order.length) offer(order[next]);
  // The cursor does not follow them to their new place.
  else useGallery.setState({ selected: new Set(), cursor: undefined, anchor: undefined });
  reveal();
}
