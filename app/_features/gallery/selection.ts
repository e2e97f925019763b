import { create } from 'zustand';
import { onProjectOpened } from '@/app/_state/project';
import type { ProjectPicture } from '@/lib/studio';

interface GalleryState {
  filter: string;
  /** Picture ids. Some may have left the filter since; `selectedOn` leaves those out. */
  selected: ReadonlySet<number>;
  /** The picture that the keyboard is on. */
  cursor?: number;
  /** The picture from which Shift extends the selection. */
  anchor?: number;
}

export const useGallery = create<GalleryState>(() => ({ filter: 'all', selected: new Set() }));

export function showFilter(filter: string): void {
  useGallery.setState({ filter, selected: new Set() }, true);
}

onProjectOpened(() => showFilter('all'));

export function setSelection(ids: Iterable<number>): void {
  useGallery.setState({ selected: new Set(ids) });
}

export function selectedOn(pictures: readonly ProjectPicture[], selected: ReadonlySet<number>): ProjectPicture[] {
  return pictures.filter(({ id }) => selected.has(id));
}

/** What a click or a key does to the picture at `place`, as in a file manager. */
export function pick(
  order: readonly ProjectPicture[],
  place: number,
  how: 'only' | 'toggle' | 'extend' | 'pass',
): void {
  const { id } = order[place];
  useGallery.setState(({ selected, anchor }) => {
    if (how === 'pass') return { cursor: id };
    const from = how === 'extend' ? order.findIndex((picture) => picture.id === anchor) : -1;
    if (from >= 0) {
      const run = order.slice(Math.min(from, place), Math.max(from, place) + 1);
      return { cursor: id, selected: new Set(run.map((picture) => picture.id)) };
    }
    const next = new Set(how === 'toggle' ? selected : []);
    if (!next.delete(id)) next.add(id);
    return { cursor: id, anchor: id, selected: next };
  });
}
