/** What the gallery shows, and what is selected in it. */
import { create } from 'zustand';
import { onProjectOpened } from '@/app/_state/project';
import type { GalleryQuery, ProjectPicture } from '@/lib/studio';

interface GalleryState {
  /** The key of a `GalleryFilter`. */
  filter: string;
  /** On a long scale: the ids of the first and the last level that the filter `range` shows. */
  range?: readonly [string, string];
  query: GalleryQuery;
  /** Picture ids. Some may have left the filter since; `selectedOn` leaves those out. */
  selected: ReadonlySet<number>;
  /** The selection that Undo brought back. A finger that taps another picture starts anew, and does not add to it. */
  restored?: ReadonlySet<number>;
  /** The picture that the keyboard is on. */
  cursor?: number;
  /** The picture from which Shift extends the selection. */
  anchor?: number;
  /** The grid is to take the focus, and to bring the cursor into view. It does so once the edit is laid out. */
  reveal?: boolean;
  /** The list of labels is open, by its key or by its button. */
  choosing?: 'key' | 'button';
  /** How far the grid was scrolled when another view was opened. */
  offset?: number;
}

const BY_LEVEL: GalleryQuery = { sort: 'level' };

export const useGallery = create<GalleryState>(() => ({ filter: 'all', query: BY_LEVEL, selected: new Set() }));

/** Other pictures come into sight, so nothing stays selected. */
function show(next: Partial<Pick<GalleryState, 'filter' | 'range' | 'query'>>): void {
  useGallery.setState(({ filter, range, query }) => ({ filter, range, query, ...next, selected: new Set() }), true);
}

export function showFilter(filter: string, range?: GalleryState['range']): void {
  show({ filter, range });
}

export function changeQuery(fields: Partial<GalleryQuery>): void {
  show({ query: { ...useGallery.getState().query, ...fields } });
}

export function clearFilters(): void {
  const { sort, reversed } = useGallery.getState().query;
  show({ filter: 'all', range: undefined, query: { sort, reversed } });
}

onProjectOpened(() => show({ filter: 'all', range: undefined, query: BY_LEVEL }));

export function setSelection(ids: Iterable<number>): void {
  useGallery.setState({ selected: new Set(ids) });
}

export function reveal(): void {
  useGallery.setState({ reveal: true });
}

/** Selects them, and shows the first. */
export function restoreSelection(ids: readonly number[]): void {
  const selected = new Set(ids);
  useGallery.setState({ selected, restored: selected, cursor: ids[0], anchor: ids[0], reveal: true });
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
