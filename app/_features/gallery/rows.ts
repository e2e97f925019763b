/** The gallery's sections as rows of a grid. */
import type { Section } from './filters';

export type Row = { section: Section } & ({ kind: 'title' } | { kind: 'tiles'; first: number; count: number });

/** A row's `first` is a place among all the sections' pictures. */
export function layOut(sections: readonly Section[], columns: number): Row[] {
  const rows: Row[] = [];
  let passed = 0;
  for (const section of sections) {
    const { length } = section.pictures;
    if (section.title !== undefined) rows.push({ kind: 'title', section });
    for (let start = 0; start < length; start += columns) {
      rows.push({ kind: 'tiles', section, first: passed + start, count: Math.min(columns, length - start) });
    }
    passed += length;
  }
  return rows;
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
