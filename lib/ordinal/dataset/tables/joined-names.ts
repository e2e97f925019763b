/** File names that two columns make together, as an id and a side make `7001L.png`. */
import { range } from '../../math/numbers';
import { tiedForBest } from '../../math/lists';
import type { Lookup } from './layout';
import type { Sheet } from './sheet';

const JOINERS = ['', '_', '-', ' ', '.', '/'];
/** The first columns and rows, among which a pair is looked for. */
const TRIAL = { columns: 8, rows: 30 };

/** The sheet with one more column that holds the joined names, if most rows then find one picture. */
export function withJoinedNames(sheet: Sheet, lookup: Lookup): Sheet | undefined {
  const trial = sheet.rows.filter((cells) => cells.length > 2).slice(0, TRIAL.rows);
  const columns = range(Math.min(TRIAL.columns, trial.at(-1)?.length ?? 0));
  const joins = columns.flatMap((first) =>
    columns
      .filter((second) => second !== first)
      .flatMap((second) =>
        JOINERS.map((joiner) => (cells: readonly string[]): string => {
          const parts = [cells[first]?.trim(), cells[second]?.trim()];
          return parts.every(Boolean) ? parts.join(joiner) : '';
        }),
      ),
  );
  const found = (join: (typeof joins)[number]): number =>
    new Set(trial.map(join).filter((name) => lookup(name)?.length === 1)).size;
  const [join] = tiedForBest(joins, found);
  if (!join || found(join) <= trial.length / 2) return undefined;
  return { ...sheet, rows: sheet.rows.map((cells) => (cells.length > 2 ? [...cells, join(cells)] : cells)) };
}
