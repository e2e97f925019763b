/** The error by group, for the other columns of the label table: site, camera, sex. */
import { groupBy } from '../math/lists';
import { findDecimalMark, parseNumber } from '../scale/numbers';
import { naturalOrder } from '../text/typed';
import { answeredNumber, meanError } from '../math/evaluation';
import { mean } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import type { Scale } from '../math/types';
import { directionOf } from '../math/units';
import { grouped } from '../text/amounts';
import { namedInUnit, stepOf } from '../text/step';
import { errorText } from '../text/summary';

/** Beyond this, numbers are cut into quarters, and the smallest groups of words are joined. */
const MOST_GROUPS = 12;
/** With fewer subjects, a bootstrap interval is far too narrow. */
const FEWEST_SUBJECTS = 8;
/** A bias below this share of the group's error is not worth naming. */
const LEAST_BIAS = 0.1;
const EMPTY = '(empty)';

export interface GroupError {
  name: string;
  count: number;
  mae: number;
  /** Absent where the group has too few subjects. */
  confidence?: { low: number; high: number };
  /** The mean of the answer less the label. */
  bias: number;
}

export interface GroupErrors {
  column: string;
  unit?: string;
  groups: GroupError[];
}

type Miss = Pick<ScoredSample, 'subject' | 'columns'> & { miss: number };

function cellOf({ columns }: Pick<ScoredSample, 'columns'>, column: string): string {
  return columns && Object.hasOwn(columns, column) ? columns[column] : '';
}

/** By the rule of the headline: in the scale's numbers where half of the samples have one, else in its steps. */
function missesOf(scored: readonly ScoredSample[], scale: Scale): { misses: Miss[]; unit?: string } {
  const inUnit = scored.flatMap(({ value, estimate, answer, subject, columns }) =>
    value === undefined || estimate === undefined
      ? []
      : { subject, columns, miss: answeredNumber(scale, answer, estimate) - value },
  );
  if (inUnit.length > 0 && inUnit.length >= scored.length / 2) return { misses: inUnit, unit: scale.unit };
  const { size, unit } = stepOf(scale);
  const step = size * directionOf(scale);
  return {
    misses: scored.map(({ subject, columns, ...at }) => ({ subject, columns, miss: step * (at.answer - at.truth) })),
    unit,
  };
}

/** The columns that part the samples into groups. One that is the same for all, or another text for each, does not. */
export function groupColumns(scored: readonly ScoredSample[]): string[] {
  const headings = new Set<string>();
  for (const { columns } of scored) for (const heading in columns) headings.add(heading);
  return [...headings].filter((heading) => {
    const cells = [...new Set(scored.map((sample) => cellOf(sample, heading)))];
    return cells.length > 1 && (cells.length <= Math.max(MOST_GROUPS, scored.length / 2) || areNumbers(cells));
  });
}

function areNumbers(cells: readonly string[]): boolean {
  const { decimal } = findDecimalMark(cells);
  return cells.every((cell) => !cell || parseNumber(cell, decimal) !== undefined);
}

function inQuarters(byCell: [string, Miss[]][]): [string, Miss[]][] {
  const { decimal } = findDecimalMark(byCell.map(([cell]) => cell));
  const cells = byCell.map(([cell, misses]) => ({ cell, misses, number: parseNumber(cell, decimal) ?? NaN }));
  cells.sort((a, b) => a.number - b.number);
  const numbers = cells.flatMap(({ number, misses }) => misses.map(() => number));
  const cuts = [0.25, 0.5, 0.75].map((share) => numbers[Math.ceil(share * numbers.length) - 1]);
  return [...groupBy(cells, ({ number }) => cuts.filter((cut) => number > cut).length).values()].map((run) => [
    run.length > 1 ? `${run[0].cell} to ${run[run.length - 1].cell}` : run[0].cell,
    run.flatMap(({ misses }) => misses),
  ]);
}

function split(misses: readonly Miss[], column: string): [string, Miss[]][] {
  const byCell = groupBy(misses, (miss) => cellOf(miss, column));
  const empty = byCell.get('');
  byCell.delete('');
  const last: [string, Miss[]][] = empty ? [[EMPTY, empty]] : [];
  if (byCell.size > MOST_GROUPS && areNumbers([...byCell.keys()])) return [...inQuarters([...byCell]), ...last];
  const named = [...byCell].sort((a, b) => b[1].length - a[1].length);
  const rest = named.length > MOST_GROUPS ? named.splice(MOST_GROUPS - 1) : [];
  if (rest.length > 0) last.unshift([`The other ${grouped(rest.length)}`, rest.flatMap(([, each]) => each)]);
  return [...named.sort(([a], [b]) => naturalOrder(a, b)), ...last];
}

export function errorsByColumn(scored: readonly ScoredSample[], column: string, scale: Scale): GroupErrors {
  const { misses, unit } = missesOf(scored, scale);
  const groups = split(misses, column).map(([name, own]): GroupError => {
    const { mae, confidence, subjects } = meanError(
      own.map(({ miss, subject }) => ({ error: Math.abs(miss), subject })),
      stepOf(scale).size,
    );
    const bias = mean(own.map(({ miss }) => miss));
    return { name, count: own.length, mae, bias, ...(subjects >= FEWEST_SUBJECTS && { confidence }) };
  });
  return { column, unit, groups };
}

export function groupTable({ column, unit, groups }: GroupErrors): { columns: string[]; rows: string[][] } {
  return {
    columns: [column, 'Pictures', namedInUnit('Mean error', unit), '95% confidence', 'Bias'],
    rows: groups.map(({ name, count, mae, confidence, bias }) => [
      name,
      grouped(count),
      errorText(mae),
      confidence ? `${errorText(confidence.low)} to ${errorText(confidence.high)}` : 'too few to say',
      Math.abs(bias) <= LEAST_BIAS * mae ? 'none' : `${errorText(Math.abs(bias))} too ${bias > 0 ? 'high' : 'low'}`,
    ]),
  };
}

/** Names the worst and the best group only if their intervals do not meet. */
export function groupVerdict({ column, unit, groups }: GroupErrors): string {
  const sure = groups.flatMap(({ confidence, ...group }) => (confidence ? { ...group, ...confidence } : []));
  if (sure.length < 2) return `The groups of “${column}” are too small to compare.`;
  const [worst] = sure.toSorted((a, b) => b.low - a.low);
  const [best] = sure.toSorted((a, b) => a.high - b.high);
  if (worst.low <= best.high) return `No group of “${column}” is clearly worse than another.`;
  return `The error is higher where “${column}” is ${worst.name} (${errorText(worst.mae, unit)}) than where it is ${best.name} (${errorText(best.mae)}).`;
}
