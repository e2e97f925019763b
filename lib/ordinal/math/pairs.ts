/** Which two pictures to compare next. */
import { best, range } from './numbers';
import type { Random } from './random';
import type { RowComparison } from './ranking';

/**
 * One of the rows that were compared least, and another that it has met least. Choosing by the scores gains nothing
 * over this, and would need a fit after every answer.
 */
export function nextPair(count: number, outcomes: readonly RowComparison[], random: Random): [number, number] {
  const seen = new Uint32Array(count);
  const met = new Uint32Array(count);
  for (const { higher, lower } of outcomes) for (const row of [higher, lower]) seen[row]++;
  const rows = range(count);
  const first = best(rows, (row) => seen[row] + random());
  for (const { higher, lower } of outcomes) if (higher === first || lower === first) met[higher + lower - first]++;
  const second = best(rows, (row) =>
    row === first ? Infinity : met[row] * (outcomes.length + 1) + seen[row] + random(),
  );
  return random() < 0.5 ? [first, second] : [second, first];
}
