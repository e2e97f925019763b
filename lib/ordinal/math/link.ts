/** The cumulative link P(y ≤ k | s) = σ((cuts_k − s) / spread(s)), whose spread varies along the scale. */
import { adam } from './adam';
import { clamp, deviation, dot, interpolate, knotShares, mean, range, sigmoid } from './numbers';
import { naturalThresholds } from './scale';

export interface Link {
  readonly cuts: number[];
  /** The logarithm of the spread at a few scores, with straight lines between them. */
  readonly spread: { readonly at: number[]; readonly logs: number[] };
}

const MAX_CUT_KNOTS = 9;
const SPREAD_KNOTS = 4;
const MAX_SAMPLES = 3000;
const STEPS = 120;
/** The weight of the priors, in units of log-likelihood: cuts near the thresholds, and one spread for all. */
const PRIOR = 4;

export function spreadAt({ spread }: Link, score: number): number {
  return Math.exp(interpolate(spread.at, spread.logs, score));
}

export function probabilitiesOf(link: Link, score: number): number[] {
  const spread = spreadAt(link, score);
  const below = [0, ...link.cuts.map((cut) => sigmoid((cut - score) / spread)), 1];
  return below.slice(1).map((value, level) => value - below[level]);
}

/** The point of the scale, in levels, below which the truth lies with the given probability. */
export function linkQuantile(link: Link, score: number, probability: number): number {
  const cut = score + spreadAt(link, score) * Math.log(probability / (1 - probability));
  return interpolate(link.cuts, naturalThresholds(link.cuts.length + 1), cut, 1);
}

function evenlySpaced(low: number, high: number, count: number): number[] {
  return range(count).map((i) => low + ((high - low) * i) / Math.max(1, count - 1));
}

/**
 * Maximum likelihood, on scores after φ. The cuts leave the natural thresholds along a piecewise-linear curve. With
 * `median` they stay on them, which makes the answer the median of its own probabilities.
 */
export function fitLink(
  allScores: readonly number[],
  truths: readonly number[],
  levelCount: number,
  median = false,
): Link {
  const rows = range(truths.length).filter((row) => row % Math.ceil(truths.length / MAX_SAMPLES) === 0);
  const natural = naturalThresholds(levelCount);
  const unit = Math.max(
    0.15,
    0.55 * deviation(rows.map((row) => clamp(allScores[row], 0, levelCount - 1) - truths[row])),
  );
  const cutKnots = evenlySpaced(0.5, levelCount - 1.5, Math.min(MAX_CUT_KNOTS, natural.length));
  const cutShares = natural.map((threshold) => knotShares(cutKnots, threshold));
  const at = evenlySpaced(0, levelCount - 1, SPREAD_KNOTS);
  const spreadShares = rows.map((row) => knotShares(at, allScores[row]));

  const shifts = cutKnots.map(() => 0);
  const logs = at.map(() => Math.log(unit));
  const moveShifts = adam(shifts);
  const moveLogs = adam(logs);
  const cutsNow = (): number[] => {
    let last = -Infinity;
    return natural.map((threshold, k) => (last = Math.max(last + 0.02, threshold + unit * dot(cutShares[k], shifts))));
  };

  for (let step = 0; step < STEPS; step++) {
    const cuts = cutsNow();
    const byCut = natural.map(() => 0);
    const centre = mean(logs);
    // A set without errors would drive the spread to zero, were it not held near its start.
    const byLog = logs.map((log) => PRIOR * (log - centre) + (centre - Math.log(unit)));
    rows.forEach((row, i) => {
      const truth = truths[row];
      const spread = Math.exp(dot(spreadShares[i], logs));
      const upper = truth < cuts.length ? (cuts[truth] - allScores[row]) / spread : 40;
      const lower = truth > 0 ? (cuts[truth - 1] - allScores[row]) / spread : -40;
      const high = sigmoid(upper);
      const low = sigmoid(lower);
      // The small constant keeps one wrong label from widening every interval.
      const likelihood = high - low + 1e-3 / levelCount;
      const byUpper = (high * (1 - high)) / likelihood;
      const byLower = (low * (1 - low)) / likelihood;
      if (truth < cuts.length) byCut[truth] -= byUpper / spread;
      if (truth > 0) byCut[truth - 1] += byLower / spread;
      for (let j = 0; j < byLog.length; j++) byLog[j] += spreadShares[i][j] * (byUpper * upper - byLower * lower);
    });
    const byShift = shifts.map(
      (shift, j) => (PRIOR / 8) * shift + unit * byCut.reduce((total, value, k) => total + value * cutShares[k][j], 0),
    );
    if (!median) moveShifts(byShift, 0.1 * (1 - step / STEPS));
    moveLogs(byLog, 0.05 * (1 - step / STEPS));
  }
  return { cuts: cutsNow(), spread: { at, logs } };
}
