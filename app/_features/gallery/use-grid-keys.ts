/** The gallery's keyboard. */
import { inspect } from '@/app/_features/inspector/inspected';
import { levelOfKey } from '@/app/_features/keys/table';
import { useKeys } from '@/app/_features/keys/use-keys';
import { useProject } from '@/app/_state/project';
import type { ProjectPicture } from '@/lib/studio';
import { actOnSelection, labelSelected, removeSelected } from './actions';
import { destination, type Row } from './rows';
import { pick, reveal, selectedOn, setSelection, useGallery } from './selection';

/** `firstInView` is where the arrows start, while there is no cursor. */
export function useGridKeys(rows: readonly Row[], order: readonly ProjectPicture[], firstInView: () => number): void {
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
    all: () => setSelection(order.map(({ id }) => id)),
    none: () => setSelection([]),
    label(key) {
      const { levels } = useProject.getState().project;
      const level = levelOfKey(levels, key);
      if (level) actOnSelection(order, 'key', (ids) => labelSelected(ids, level.id));
    },
    choose() {
      if (selectedOn(order, useGallery.getState().selected).length > 0) useGallery.setState({ choosing: 'key' });
    },
    inspect: () => inspect(order[place()].id, order),
    remove: () => actOnSelection(order, 'key', removeSelected),
  });
}
