/** What the held-out views say of a model: its error under each change, what is familiar to it, and how its intervals widen. */
import type { Widening } from '../math/calibration';
import { CHANGES } from '../math/changes';
import { groupBy } from '../math/lists';
import { best, clamp, mean, pick, quantile, range, sum } from '../math/numbers';
import { phi } from '../math/phi';
import { levelOf } from '../math/scale';
import type { Change, ChangeFigures } from '../math/types';
import type { Conclusion, ScoredHead } from './conclude';
import { validationRows, type Plan } from './plan';
import type { Dataset } from './stages/types';

/** Intervals widen beyond the distance that this share of the training pictures stays within. */
const USUAL = 0.9;
/** This share of the views that a model has learned to ignore is familiar, up to so many times the pictures' own limit. */
const FAMILIAR_VIEWS = { share: 0.85, most: 1.5 };
/** Real changes are not the ones that were practised, so a view's shift counts this many times. */
const CAUTION = 1.5;
const SLOPES = range(13).map((step) => 1 + step / 4);
/** A view's shift is tried on so many pictures of its level. */
const PEERS = 60;

export interface Steadiness {
  readonly familiarDistance: number;
  readonly widening: Widening;
  readonly changes: ChangeFigures[];
}

/** The head's scores and distances go on past the pictures, with one for each view. */
export function steadinessOf(
  { scores, distances }: ScoredHead,
  plan: Plan,
  { views, ignored, task: { levels, levelCount } }: Dataset,
  { thresholds, familiarDistance: ownLimit, findings }: Conclusion,
): Steadiness {
  const validated = validationRows(plan);
  const isValidated = new Set(validated);
  const scoreOf = (row: number): number => phi(thresholds, scores[row]);
  const onScale = (row: number): number => clamp(scoreOf(row), -0.5, levelCount - 0.5);
  const all = views.list.map((view, i) => ({ ...view, at: levels.length + i, distance: distances[levels.length + i] }));
  const heldOut = all.filter(({ row }) => isValidated.has(row));

  const practised = all.filter(({ change }) => ignored.includes(change)).map(({ distance }) => distance);
  const reach = practised.length > 0 ? quantile(practised, FAMILIAR_VIEWS.share) : 0;
  const familiarDistance = clamp(reach, ownLimit, FAMILIAR_VIEWS.most * ownLimit);
  const usual = Math.max(ownLimit / 2, quantile(pick(distances, plan.final), USUAL));

  // Errors add in squares, and so the slope is the one that gives the views the variance that they add.
  const variance = mean(validated.map((row) => (onScale(row) - levels[row]) ** 2));
  const far = heldOut.filter(({ distance }) => distance > usual);
  const added = sum(far.map(({ row, at }) => (CAUTION * (onScale(at) - onScale(row))) ** 2));
  const given = (slope: number): number =>
    variance * sum(far.map(({ distance }) => (1 + slope * (distance / usual - 1)) ** 2 - 1));
  const slope = best(SLOPES, (each) => Math.abs(given(each) - added));

  const byLevel = groupBy(validated, (row) => levels[row]);
  function riseBy({ row, at }: (typeof all)[number]): number {
    const error = (score: number): number => Math.abs(levelOf(score, levelCount) - levels[row]);
    const shift = onScale(at) - onScale(row);
    const peers = (byLevel.get(levels[row]) ?? []).slice(0, PEERS);
    return mean(peers.map((peer) => error(onScale(peer) + shift) - error(onScale(peer))));
  }
  function figuresOf(change: Change): ChangeFigures | [] {
    const own = heldOut.filter((view) => view.change === change);
    if (own.length === 0) return [];
    // A fall in the error is chance.
    const mae = findings.figures.mae + Math.max(0, mean(own.map(riseBy)));
    return { change, ignored: ignored.includes(change), count: own.length, mae };
  }
  return {
    familiarDistance,
    widening: { from: Math.min(0.95, usual / familiarDistance), slope },
    changes: CHANGES.flatMap(figuresOf),
  };
}
