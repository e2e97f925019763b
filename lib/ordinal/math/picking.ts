/** Which picture to rate next. */
import { factorOfSum, solveLower } from './cholesky';
import { rowsOf, type Embedding } from './embedding';
import { best, dot, sum } from './numbers';
import { shuffled, type Random } from './random';

/** So many of the waiting pictures are weighed for each pick. */
const CANDIDATES = 160;
/** The variance of a rating about what its picture's features explain, which has a variance of 1. */
const NOISE = 0.3;

/**
 * The waiting row whose rating would remove the most doubt about the other waiting ones. With few rated, that is a
 * typical picture of a kind not yet seen. It needs no labels, so a wrong rating cannot lead it astray.
 */
export function pickToRate(
  embedding: Embedding,
  rated: readonly number[],
  waiting: readonly number[],
  random: Random,
): number {
  const rows = rowsOf(embedding);
  const noiseOf = (row: number): number => NOISE + embedding.own[row];
  const factor = factorOfSum(
    embedding.width,
    rated.map((row) => [1 / noiseOf(row), rows[row]]),
  );
  const candidates = shuffled(waiting, random)
    .slice(0, CANDIDATES)
    .map((row) => ({ row, doubt: solveLower(factor, rows[row]) }));
  return best(candidates, ({ row, doubt }) => {
    const taught = sum(candidates.map((other) => (other.row === row ? 0 : dot(other.doubt, doubt) ** 2)));
    return -taught / (noiseOf(row) + dot(doubt, doubt));
  }).row;
}
