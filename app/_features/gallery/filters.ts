/** The gallery's parts of a project: everything, each level, and the pictures that want attention. */
import { SHORT_SCALE } from '@/app/_components/keys/table';
import type { Place } from '@/lib/ordinal/basics';
import { sourceOf, type Duplicates, type LabelledItem, type ProjectLevel } from '@/lib/studio';

export interface Section {
  /** Without one, each tile says its own label. */
  title?: string;
  pictures: readonly LabelledItem[];
  level?: number;
  /** What a picture dropped here becomes. Absent where nothing can be dropped. */
  drop?: { place?: Place };
}

export interface GalleryFilter extends Section {
  key: string;
  title: string;
}

function byLevel(levels: readonly ProjectLevel[], pictures: readonly LabelledItem[]): GalleryFilter[] {
  const groups = Array.from({ length: levels.length + 1 }, (): LabelledItem[] => []);
  for (const picture of pictures) groups[picture.label?.level ?? levels.length].push(picture);
  return [
    ...levels.map(({ id, label }, level) => ({
      key: id,
      title: label,
      level,
      pictures: groups[level],
      drop: { place: { level } },
    })),
    { key: 'unlabelled', title: 'Unlabelled', pictures: groups[levels.length], drop: {} },
  ];
}

/** Each keeps the order of `pictures`. */
export function filtersOf(
  levels: readonly ProjectLevel[],
  pictures: readonly LabelledItem[],
  copies: ReadonlyMap<string, unknown>,
): GalleryFilter[] {
  const extras = [
    { key: 'test', title: 'Test set', pictures: pictures.filter(({ split }) => split === 'test') },
    { key: 'duplicates', title: 'Duplicates', pictures: pictures.filter((picture) => copies.has(sourceOf(picture))) },
  ];
  return [
    { key: 'all', title: 'All', pictures },
    ...byLevel(levels, pictures),
    ...extras.filter((extra) => extra.pictures.length > 0),
  ];
}

/** The pictures of the levels from one to another, both included. */
export function rangeFilter(
  levels: readonly ProjectLevel[],
  pictures: readonly LabelledItem[],
  [from, to]: readonly number[],
): GalleryFilter {
  const title = from === to ? levels[from].label : `${levels[from].label} to ${levels[to].label}`;
  return {
    key: 'range',
    title,
    pictures: pictures.filter(({ label }) => label && label.level >= from && label.level <= to),
  };
}

export function duplicateSections({ pictures }: GalleryFilter, duplicates: readonly Duplicates[]): Section[] {
  const shown = new Set(pictures.map(sourceOf));
  return duplicates
    .filter((same) => shown.has(sourceOf(same.pictures[0])))
    .map((same) => ({
      title: same.conflict ? 'The same picture with different labels' : 'The same picture',
      pictures: same.pictures,
    }));
}

/** For pictures in the order of their levels. A long scale runs on without a break. */
export function levelSections(
  levels: readonly ProjectLevel[],
  { pictures }: GalleryFilter,
  reversed = false,
): Section[] {
  const labelled = byLevel(levels, pictures);
  const unlabelled = labelled.splice(-1);
  if (reversed) labelled.reverse();
  const first =
    levels.length > SHORT_SCALE ? [{ pictures: labelled.flatMap((section) => section.pictures) }] : labelled;
  return [...first, ...unlabelled].filter((section) => section.pictures.length > 0);
}
