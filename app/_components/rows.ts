/** A gallery's sections as rows of a grid. */

interface Titled {
  title?: string;
  pictures: readonly unknown[];
}

export type Row<Section = Titled> = { section: Section } & (
  { kind: 'title' } | { kind: 'tiles'; first: number; count: number }
);

/** A row's `first` is a place among all the sections' pictures. */
export function layOut<Section extends Titled>(sections: readonly Section[], columns: number): Row<Section>[] {
  const rows: Row<Section>[] = [];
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
function placeBelow(rows: readonly Row[], place: number, step: number): number {
  const tiles = rows.filter((row) => row.kind === 'tiles');
  const from = rowOf(tiles, place);
  const to = tiles[Math.max(0, Math.min(tiles.length - 1, from + step))];
  return to.first + Math.min(to.count - 1, place - tiles[from].first);
}

/** Where a key of the arrows, Home, End, Page Up or Page Down leads. */
export function destination(key: string, rows: readonly Row[], place: number, last: number): number {
  const below = { arrowdown: 1, arrowup: -1, pagedown: 4, pageup: -4 }[key];
  if (below !== undefined) return placeBelow(rows, place, below);
  return { arrowleft: Math.max(0, place - 1), arrowright: Math.min(last, place + 1), home: 0 }[key] ?? last;
}
