/** Where samples have numbers of their own, the estimate and its interval are fitted to those. */
import { clamp, interpolate, knotShares, mean, quantile, range, sum } from './numbers';

/** Over the score, with straight lines between the knots: the usual number, and how far the interval reaches. */
export interface ValueCurves {
  readonly at: number[];
  readonly centre: number[];
  readonly reach: number[];
  /** The least and the greatest number seen. An open end of the scale reaches this far. */
  readonly seen: [number, number];
}

const KNOTS = { least: 2, most: 9, rowsEach: 25 };
/** A knot's own errors weigh against so many of the mean error. */
const EVEN_REACH = 8;
const ROUNDS = 30;

/** From the lowest score to the highest, with as many scores between each two. */
function knotsAmong(scores: readonly number[], cases: number): number[] {
  const count = clamp(Math.round(cases / KNOTS.rowsEach), KNOTS.least, KNOTS.most);
  return [...new Set(range(count).map((knot) => quantile(scores, knot / (count - 1))))];
}

/** Each pair is a value and its weight. */
function weightedMedian(pairs: (readonly [number, number])[]): number {
  let rest = sum(pairs.map(([, weight]) => weight)) / 2;
  return (pairs.sort((a, b) => a[0] - b[0]).find(([, weight]) => (rest -= weight) <= 0) ?? pairs[0])[0];
}

/**
 * The centre has the least absolute error, found knot by knot. The reach follows the size of the errors along the
 * scale, times a conformal quantile. Each fitted knot flatters the errors a little, which is given back. The frames
 * of a burst are one of the `cases`.
 */
export function fitValueCurves(
  scores: readonly number[],
  values: readonly number[],
  coverage: number,
  cases = scores.length,
): ValueCurves {
  const at = knotsAmong(scores, cases);
  const shares = scores.map((score) => knotShares(at, score));
  const near = at.map((_, knot) => range(scores.length).filter((row) => shares[row][knot] > 0));
  const centre = near.map((rows, knot) => weightedMedian(rows.map((row) => [values[row], shares[row][knot]])));
  const error = (row: number): number => values[row] - interpolate(at, centre, scores[row]);
  for (let round = 0; round < ROUNDS; round++) {
    near.forEach((rows, knot) => {
      centre[knot] += weightedMedian(rows.map((row) => [error(row) / shares[row][knot], shares[row][knot]]));
    });
  }

  const seen: [number, number] = [quantile(values, 0), quantile(values, 1)];
  const sizes = scores.map((_, row) => Math.abs(error(row)));
  const usual = mean(sizes);
  if (usual === 0) return { at, centre, reach: at.map(() => 0), seen };
  const spreads = near.map(
    (rows, knot) =>
      (sum(rows.map((row) => shares[row][knot] * sizes[row])) + EVEN_REACH * usual) /
      (sum(rows.map((row) => shares[row][knot])) + EVEN_REACH),
  );
  const relative = sizes.map((size, row) => size / interpolate(at, spreads, scores[row]));
  const factor = quantile(relative, (coverage * (cases + 1) - 0.5) / cases) * (1 + at.length / cases);
  return { at, centre, reach: spreads.map((spread) => factor * spread), seen };
}
