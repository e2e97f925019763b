/** The gallery's keyboard. */
import { useKeys } from '@/app/_components/keys/use-keys';
import { destination, type Row } from '@/app/_components/rows';
import type { LabelledItem } from '@/lib/studio';
import { actOnSelection, removeSelected } from './actions';
import { lookCloser, pick, reveal, selectedOn, setSelection, useGallery } from './selection';

/** `firstInView` is where the arrows start, while there is no cursor. */
export function useGridKeys(rows: readonly Row[], order: readonly LabelledItem[], firstInView: () => number): void {
  const cursorPlace = (): number => order.findIndex(({ id }) => id === useGallery.getState().cursor);
  const place = (): number => (cursorPlace() < 0 ? firstInView() : cursorPlace());
  useKeys('pictures', {
    move(key, { shiftKey, ctrlKey, metaKey }) {
      const starts = cursorPlace() < 0 && key !== 'home' && key !== 'end';
      const to = starts ? place() : destination(key, rows, place(), order.length - 1);
      pick(order, to, shiftKey ? 'extend' : ctrlKey || metaKey ? 'pass' : 'only');
      reveal();
    },
    toggle() {
      pick(order, place(), 'toggle');
      reveal();
    },
    all: () => setSelection(order),
    none: () => setSelection([]),
    choose() {
      if (selectedOn(order, useGallery.getState().selected).length > 0) useGallery.setState({ choosing: 'key' });
    },
    inspect: () => lookCloser(order[place()], order),
    remove: () => actOnSelection(order, 'key', removeSelected),
  });
}
