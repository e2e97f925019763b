/** The gallery's views of a project: everything, each level, and the pictures that want attention. */
import { findDuplicates, levelIndex, type Duplicates, type ProjectLevel } from '@/lib/studio';
import type { ProjectPicture } from '@/lib/studio';

export interface Section {
  key: string;
  title: string;
  pictures: readonly ProjectPicture[];
  level?: number;
  /** What a picture dropped here becomes. Absent where nothing can be dropped. */
  drop?: { levelId: string | undefined };
}

export interface GalleryFilter extends Omit<Section, 'pictures'> {
  count: number;
  sections: Section[];
}

function filterOf(about: Omit<Section, 'pictures'>, all: readonly Section[]): GalleryFilter {
  const sections = all.filter(({ pictures }) => pictures.length > 0);
  return { ...about, sections, count: sections.reduce((total, { pictures }) => total + pictures.length, 0) };
}

function byLevel(levels: readonly ProjectLevel[], pictures: readonly ProjectPicture[]): Section[] {
  const places = levelIndex(levels);
  const groups = Array.from({ length: levels.length + 1 }, (): ProjectPicture[] => []);
  for (const picture of pictures) groups[places.get(picture.levelId) ?? levels.length].push(picture);
  return [
    ...levels.map(({ id, label }, level) => ({
      key: id,
      title: label,
      level,
      pictures: groups[level],
      drop: { levelId: id },
    })),
    { key: 'unlabelled', title: 'Unlabelled', pictures: groups[levels.length], drop: { levelId: undefined } },
  ];
}

export function arrange(
  levels: readonly ProjectLevel[],
  pictures: readonly ProjectPicture[],
): { filters: GalleryFilter[]; duplicates: Duplicates[] } {
  const sections = byLevel(levels, pictures);
  const duplicates = findDuplicates(pictures);
  const tests = pictures.filter(({ split }) => split === 'test');
  const copies = duplicates.map(({ pictures: same, conflict }) => ({
    key: same[0].hash,
    title: conflict ? 'The same picture with different labels' : 'The same picture',
    pictures: same,
  }));
  const extras = [
    filterOf({ key: 'test', title: 'Test set' }, byLevel(levels, tests)),
    filterOf({ key: 'duplicates', title: 'Duplicates' }, copies),
  ];
  const filters = [
    filterOf({ key: 'all', title: 'All' }, sections),
    ...sections.map((section) => filterOf(section, [section])),
    ...extras.filter(({ count }) => count > 0),
  ];
  return { filters, duplicates };
}

export type Row = { section: Section } & ({ kind: 'title' } | { kind: 'tiles'; first: number; count: number });

/** The rows of a filter, and its pictures in their order. A row's `first` is a place in that order. */
export function layOut(sections: readonly Section[], columns: number): { rows: Row[]; order: ProjectPicture[] } {
  const rows: Row[] = [];
  let passed = 0;
  for (const section of sections) {
    const { length } = section.pictures;
    rows.push({ kind: 'title', section });
    for (let start = 0; start < length; start += columns) {
      rows.push({ kind: 'tiles', section, first: passed + start, count: Math.min(columns, length - start) });
    }
    passed += length;
  }
  return { rows, order: sections.flatMap(({ pictures }) => pictures) };
}

export function rowOf(rows: readonly Row[], place: number): number {
  return rows.findIndex((row) => row.kind === 'tiles' && place >= row.first && place < row.first + row.count);
}

/** The place that lies `step` rows of tiles below `place`, in the same column where that row has it. */
export function placeBelow(rows: readonly Row[], place: number, step: number): number {
  const tiles = rows.filter((row) => row.kind === 'tiles');
  const from = rowOf(tiles, place);
  const to = tiles[Math.max(0, Math.min(tiles.length - 1, from + step))];
  return to.first + Math.min(to.count - 1, place - tiles[from].first);
}
