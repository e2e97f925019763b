/** The weights with which several heads' scores make one, from their errors on pictures that none of them saw. */
import { dot, mean, range, sum } from './numbers';

/** Weights are tried in steps of one over this. */
const STEPS = 40;
/** A head that would weigh less is not worth the time that its network takes. */
const LEAST_WEIGHT = 0.1;

/** Every way to share so many steps among the heads, with at least one each. */
function sharings(steps: number, heads: number): number[][] {
  if (heads === 1) return [[steps]];
  return range(steps - heads + 1).flatMap((i) => sharings(steps - i - 1, heads - 1).map((rest) => [i + 1, ...rest]));
}

/**
 * `errors` holds each head's, on the same pictures, which show so many `subjects`. The result is the weights' posterior
 * mean, under normal errors of unknown size and a Dirichlet prior. So a few pictures leave the weights near equal,
 * unless a head is plainly bad. A head that is itself a blend of several has that many `votes` in the prior.
 */
export function blendWeights(
  errors: readonly (readonly number[])[],
  subjects: number,
  votes: readonly number[] = errors.map(() => 1),
): number[] {
  // An error that all the pictures share is mended by the thresholds.
  const centred = errors.map((own) => {
    const centre = mean(own);
    return own.map((error) => error - centre);
  });
  const products = centred.map((one) => centred.map((other) => dot(one, other)));
  const tried = sharings(STEPS, errors.length).map((steps) => steps.map((step) => step / STEPS));
  const logs = tried.map((weights) => {
    const squares = sum(products.map((row, i) => weights[i] * dot(row, weights)));
    const prior = sum(weights.map((weight, i) => (2 * votes[i] - 1) * Math.log(weight)));
    return prior - (Math.max(0, subjects - 1) / 2) * Math.log(Math.max(squares, Number.MIN_VALUE));
  });
  const top = logs.reduce((a, b) => Math.max(a, b));
  const chances = logs.map((log) => Math.exp(log - top));
  const means = errors.map((_, i) => sum(tried.map((weights, j) => chances[j] * weights[i])) / sum(chances));
  const kept = means.map((weight) => (weight < LEAST_WEIGHT ? 0 : weight));
  return kept.map((weight) => weight / sum(kept));
}
