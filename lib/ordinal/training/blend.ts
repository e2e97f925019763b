/** One score from the heads of several parts, and the same again as it would be without some of the pictures. */
import { blendWeights } from '../math/blend';
import { clamp, deviation, interpolate, pick, sum } from '../math/numbers';
import { phi } from '../math/phi';
import { naturalThresholds } from '../math/scale';
import type { Scores } from './conclude';
import { validationRows, type Plan } from './plan';

/** So many subjects are needed to believe half of what fine-tuning seems to gain. */
const GAIN_SUBJECTS = 5;

export interface Heads {
  /** Every split of the plan has scored its own validation rows. */
  readonly frozen: readonly Scores[];
  /** Only the first split's validation rows are new to its network. `start` is the frozen head that it began as. */
  readonly tuned?: { readonly own: Scores; readonly start: Scores };
}

export interface Blend extends Scores {
  /** The weights of the frozen heads, and then of the tuned one. They add up to 1. */
  readonly weights: readonly number[];
}

/** Thresholds mix as the scores do, so heads with different φ can be blended. */
function mix(heads: readonly Scores[], weights: readonly number[]): Scores {
  const mixed = (key: keyof Scores): number[] =>
    heads[0][key].map((_, i) => sum(heads.map((head, j) => weights[j] * head[key][i])));
  return { scores: mixed('scores'), trained: mixed('trained') };
}

/**
 * No label of the `unseen` rows plays a part.
 *
 * A hold-out alone is too small to place thresholds and intervals. So each row that fine-tuning learned from gets a
 * stand-in score: the error that the blend makes there with the frozen start in place of the tuned head, scaled by how
 * much smaller the real blend's errors are on the hold-out.
 */
export function blend(
  { frozen, tuned }: Heads,
  plan: Plan,
  levels: readonly number[],
  unseen: ReadonlySet<number> = new Set(),
): Blend {
  const [validated, heldOut] = [plan.splits, plan.splits.slice(0, 1)].map((splits) =>
    validationRows({ ...plan, splits }),
  );
  const [all, few] = [validated, heldOut].map((rows) => rows.filter((row) => !unseen.has(row)));
  const errorOf = ({ scores, trained }: Scores, row: number): number => phi(trained, scores[row]) - levels[row];
  const top = frozen[0].trained.length;
  // A score beyond the end of the scale is no error for a picture at that end.
  const errorsOn = (rows: readonly number[], heads: readonly Scores[]): number[][] =>
    heads.map((head) => rows.map((row) => clamp(errorOf(head, row), -levels[row], top - levels[row])));
  const subjectsOf = (rows: readonly number[]): number => new Set(pick(plan.groups, rows)).size;

  const frozenWeights = blendWeights(errorsOn(all, frozen), subjectsOf(all));
  const still = mix(frozen, frozenWeights);
  if (!tuned) return { ...still, weights: frozenWeights };

  const subjects = subjectsOf(few);
  const votes = [frozenWeights.filter((weight) => weight > 0).length, 1];
  const shares = blendWeights(errorsOn(few, [still, tuned.own]), subjects, votes);
  const [real, standIn] = [tuned.own, tuned.start].map((head) => mix([still, head], shares));
  const [after, before] = errorsOn(few, [real, standIn]).map(deviation);
  const gain = before > 0 ? (after / before) ** (subjects / (subjects + GAIN_SUBJECTS)) : 1;
  const scores = [...real.scores];
  const natural = naturalThresholds(real.trained.length + 1);
  const isNew = new Set(heldOut);
  for (const row of validated.filter((each) => !isNew.has(each)))
    scores[row] = interpolate(natural, real.trained, levels[row] + gain * errorOf(standIn, row), 1);
  return { scores, trained: real.trained, weights: [...frozenWeights.map((weight) => weight * shares[0]), shares[1]] };
}
