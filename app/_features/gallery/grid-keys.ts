/** The gallery's keyboard. */
import type { KeyboardEvent } from 'react';
import { edit, label } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { setOnPictures, type ProjectPicture } from '@/lib/studio';
import { inspect } from '../inspector/inspected';
import { levelKeys } from './level-keys';
import { pick, selectedOn, setSelection, useGallery } from './selection';
import { placeBelow, type Row } from './filters';

export function removePictures(ids: Iterable<number>): void {
  edit('removing', setOnPictures(ids, { removed: true }));
}

function destination(key: string, rows: readonly Row[], place: number, last: number): number | undefined {
  const below = { ArrowDown: 1, ArrowUp: -1, PageDown: 4, PageUp: -4 }[key];
  if (below !== undefined) return placeBelow(rows, place, below);
  return { ArrowLeft: Math.max(0, place - 1), ArrowRight: Math.min(last, place + 1), Home: 0, End: last }[key];
}

/** Returns whether the key was the gallery's. */
export function handleKey(event: KeyboardEvent, rows: readonly Row[], order: readonly ProjectPicture[]): boolean {
  const { key, shiftKey, altKey } = event;
  const command = event.ctrlKey || event.metaKey;
  const { cursor, selected } = useGallery.getState();
  const { levels } = useProject.getState().project;
  const at = order.findIndex(({ id }) => id === cursor);
  const place = Math.max(0, at);
  const to = destination(key, rows, place, order.length - 1);
  const level = command ? -1 : levelKeys(levels).indexOf(key);

  /** The picture after them is selected next, so that one key a picture works through the list. */
  function actOnSelection(action: (ids: number[]) => void): void {
    const ids = selectedOn(order, selected).map(({ id }) => id);
    if (ids.length === 0) return;
    const next = order.findIndex(({ id }) => id === ids.at(-1)) + 1;
    action(ids);
    if (next < order.length) pick(order, next, 'only');
    else setSelection([]);
  }

  if (altKey) return false;
  if (to !== undefined) pick(order, at < 0 && key !== 'End' ? 0 : to, shiftKey ? 'extend' : command ? 'pass' : 'only');
  else if (key === ' ') pick(order, place, 'toggle');
  else if (key === 'Enter') inspect(order[place].id);
  else if (key === 'Escape') setSelection([]);
  else if (command && key === 'a') setSelection(order.map(({ id }) => id));
  else if (key === 'Delete' || key === 'Backspace') actOnSelection(removePictures);
  else if (level >= 0) actOnSelection((ids) => label(ids, levels[level].id));
  else return false;
  return true;
}
