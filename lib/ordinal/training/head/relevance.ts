/**
 * How much weight each feature may take. Of thousands of features few follow the levels, and a penalty that treats all
 * alike spreads the head over the rest. So a feature's penalty is divided by (1 + 3 r²)⁶, where r is its correlation
 * with the levels.
 */
import { clamp, deviation, mean, pick } from '../../math/numbers';
import type { FeatureTable } from './table';

const GAIN = 3;
const POWER = 6;

/** The rows that fit a head, and each feature's relevance by those rows alone. The relevances average 1. */
export interface Evidence {
  readonly rows: readonly number[];
  readonly relevance: Float32Array;
}

export async function evidenceOf(
  table: FeatureTable,
  levels: readonly number[],
  rowSets: readonly (readonly number[])[],
): Promise<Evidence[]> {
  const factors = rowSets.map((rows) => {
    const truths = pick(levels, rows);
    const centre = mean(truths);
    const total = rows.length * deviation(truths);
    const each = new Float32Array(table.rows);
    if (total > 0) for (const row of rows) each[row] = (levels[row] - centre) / total;
    return each;
  });
  return (await table.combine(factors)).map((correlations, i) => {
    const relevance = correlations.map((r) => (1 + GAIN * clamp(r * r, 0, 1)) ** POWER);
    const average = mean(relevance);
    return { rows: rowSets[i], relevance: relevance.map((value) => value / average) };
  });
}
