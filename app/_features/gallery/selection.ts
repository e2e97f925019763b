/** What the gallery shows, and what is selected in it. */
import { create } from 'zustand';
import { inspect } from '@/app/_state/dialogs';
import { session } from '@/app/_state/studio';
import { itemsOf, type GalleryQuery, type Item, type LabelledItem } from '@/lib/studio';

interface GalleryState {
  /** The key of a `GalleryFilter`. */
  filter: string;
  /** On a long scale: the ids of the first and the last level that the filter `range` shows. */
  range?: readonly [string, string];
  query: GalleryQuery;
  /**
   * The items as they were when they were selected. One that changes is another object, and so leaves the selection
   * instead of taking it along to some place out of sight. `selectedOn` also leaves out those that are not shown.
   */
  selected: ReadonlySet<LabelledItem>;
  /** The selection that Undo brought back. A finger that taps another picture starts anew, and does not add to it. */
  restored?: ReadonlySet<LabelledItem>;
  /** The selection that moved on by itself after a key. A click on another picture never adds to it. */
  offered?: ReadonlySet<LabelledItem>;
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

session.onOpened(() => show({ filter: 'all', range: undefined, query: BY_LEVEL }));

export function setSelection(items: Iterable<LabelledItem>): void {
  useGallery.setState({ selected: new Set(items) });
}

export function reveal(): void {
  useGallery.setState({ reveal: true });
}

export function offer(item: LabelledItem): void {
  const selected = new Set([item]);
  useGallery.setState({ selected, offered: selected, cursor: item.id, anchor: item.id });
}

/** Selects them, and shows the first. */
export function restoreSelection(ids: readonly number[]): void {
  const wanted = new Set(ids);
  const selected = new Set(itemsOf(session.contents).filter(({ id }) => wanted.has(id)));
  useGallery.setState({ selected, restored: selected, cursor: ids[0], anchor: ids[0], reveal: true });
}

export function selectedOn(pictures: readonly LabelledItem[], selected: GalleryState['selected']): LabelledItem[] {
  return pictures.filter((item) => selected.has(item));
}

/** The inspector moves on to other pictures, so nothing stays selected behind it. */
export function lookCloser({ id }: Item, among: readonly Item[]): void {
  useGallery.setState({ selected: new Set(), cursor: id });
  inspect(id, among);
}

/** What a click or a key does to the picture at `place`, as in a file manager. */
export function pick(order: readonly LabelledItem[], place: number, how: 'only' | 'toggle' | 'extend' | 'pass'): void {
  const item = order[place];
  const { id } = item;
  useGallery.setState(({ selected, offered, anchor }) => {
    if (how === 'pass') return { cursor: id };
    const from = how === 'extend' ? order.findIndex((picture) => picture.id === anchor) : -1;
    if (from >= 0) {
      const run = order.slice(Math.min(from, place), Math.max(from, place) + 1);
      return { cursor: id, selected: new Set(run) };
    }
    const next = new Set(how === 'toggle' && (selected !== offered || selected.has(item)) ? selected : []);
    if (!next.delete(item)) next.add(item);
    return { cursor: id, anchor: id, selected: next };
  });
}
