/** Chooses the thresholds that φ turns into natural ones, from out-of-sample scores. */
import { costMatrix, withTiesBroken, type Costs } from './costs';
import { confusionOf, kappa } from './metrics';
import { best, clamp, dot, mean, pick, range, rank } from './numbers';
import { MAX_SLOPE } from './phi';
import { seeded } from './random';
import { countLevels } from './scale';
import { membersOf } from './splits';
import type { Metric } from './types';

/** The trained thresholds weigh as much against the searched ones as so many scores do. */
const TRAINED_WEIGHT = 75;
/** The search is repeated on resampled scores. Many scores need fewer repeats, which keeps its cost down. */
const RESAMPLES = { least: 4, most: 20, scores: 20_000 };
const KAPPA_ROUNDS = 3;

/** Scores before φ, with their truths. */
export interface Scored {
  readonly scores: readonly number[];
  readonly truths: readonly number[];
}

function subset({ scores, truths }: Scored, rows: readonly number[]): Scored {
  return { scores: pick(scores, rows), truths: pick(truths, rows) };
}

/**
 * The thresholds with the lowest total cost, by a dynamic programme over the sorted scores in O(NQ): Yamasaki's
 * optimal threshold labelling. Each lies in a gap between scores, at the gap's middle; one beyond all scores is
 * infinite. They never fall, but may be equal, which leaves a level out.
 */
export function searchThresholds(scores: readonly number[], truths: readonly number[], costs: Costs): number[] {
  const levelCount = costs.length;
  const ties = membersOf(scores).sort((a, b) => scores[a[0]] - scores[b[0]]);
  // totals[q] is the lowest cost of the scores so far when the last is answered q; from[] remembers the way there.
  const totals = new Float64Array(levelCount);
  const from = new Uint8Array(ties.length * levelCount);
  ties.forEach((rows, i) => {
    let cheapest = 0;
    let lowest = Infinity;
    for (let q = 0; q < levelCount; q++) {
      if (totals[q] < lowest) [lowest, cheapest] = [totals[q], q];
      from[i * levelCount + q] = cheapest;
      totals[q] = lowest;
      for (const row of rows) totals[q] += costs[truths[row]][q];
    }
  });

  const thresholds = new Array<number>(levelCount - 1).fill(Infinity);
  let answer = best(range(levelCount), (q) => totals[q]);
  for (let i = ties.length - 1; i >= 0; i--) {
    const score = scores[ties[i][0]];
    const below = i > 0 ? scores[ties[i - 1][0]] : -Infinity;
    const middle = (below + score) / 2;
    thresholds.fill(i > 0 && middle <= below ? score : middle, 0, answer);
    answer = from[i * levelCount + answer];
  }
  return thresholds;
}

/** κ is a ratio, so its search repeats with the costs of which the current κ is the break-even point. */
export function searchForMetric({ scores, truths }: Scored, metric: Metric, levelCount: number): number[] {
  const counts = countLevels(truths, levelCount);
  const costs = costMatrix(metric, counts);
  let thresholds = searchThresholds(scores, truths, costs);
  if (metric !== 'qwk') return thresholds;
  const byChance = costs.map((row) => dot(row, counts) / truths.length);
  for (let round = 0; round < KAPPA_ROUNDS; round++) {
    const answers = scores.map((score) => rank(thresholds, score));
    const shortfall = 1 - kappa(confusionOf(truths, answers, levelCount));
    const shifted = costs.map((row) => row.map((cost, q) => cost - shortfall * byChance[q]));
    thresholds = searchThresholds(scores, truths, shifted);
  }
  return thresholds;
}

/** Widens and narrows levels, from the middle one outward, until each slope of φ is within its bounds. */
function boundSlopes(thresholds: readonly number[]): number[] {
  const bounded = [...thresholds];
  const middle = bounded.length >> 1;
  const width = (gap: number): number => clamp(gap, 1 / MAX_SLOPE, MAX_SLOPE);
  for (let k = middle + 1; k < bounded.length; k++) bounded[k] = bounded[k - 1] + width(bounded[k] - bounded[k - 1]);
  for (let k = middle - 1; k >= 0; k--) bounded[k] = bounded[k + 1] - width(bounded[k + 1] - bounded[k]);
  return bounded;
}

/**
 * How far the search would move each trained threshold. A threshold that it sends beyond all scores, or onto its
 * neighbour, would make a level vanish, so moves are limited; and on a long scale, neighbours share their evidence.
 */
function searchedMoves(scored: Scored, metric: Metric, trained: readonly number[]): number[] {
  const reach = Math.max(1, trained.length / 5);
  const low = scored.scores.reduce((a, b) => Math.min(a, b));
  const high = scored.scores.reduce((a, b) => Math.max(a, b));
  const moves = searchForMetric(scored, metric, trained.length + 1).map((found, k) => {
    const placed = Number.isFinite(found) ? found : found > 0 ? Math.max(high, trained[k]) : Math.min(low, trained[k]);
    return clamp(placed - trained[k], -reach, reach);
  });
  const window = Math.floor(trained.length / 10);
  return moves.map((_, k) => mean(moves.slice(Math.max(0, k - window), k + window + 1)));
}

/**
 * One search jumps from gap to gap with every picture, so this takes the mean of many on resampled scores. The trained
 * thresholds move toward that mean, the further the more scores there are.
 */
export function fitThresholds(scored: Scored, metric: Metric, trained: readonly number[]): number[] {
  const count = scored.scores.length;
  const random = seeded(count);
  const strict = withTiesBroken(metric, scored.truths, trained.length + 1);
  const searches = range(clamp(Math.round(RESAMPLES.scores / count), RESAMPLES.least, RESAMPLES.most)).map(() => {
    const rows = range(count).map(() => Math.floor(random() * count));
    return searchedMoves(subset(scored, rows), strict, trained);
  });
  const pull = count / (count + TRAINED_WEIGHT);
  return boundSlopes(trained.map((threshold, k) => threshold + pull * mean(searches.map((moves) => moves[k]))));
}
