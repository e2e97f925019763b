/** Evaluates a backbone with its head, and chooses between two of them. */
import { mean, pick } from '../../math/numbers';
import { phi } from '../../math/phi';
import type { Scale } from '../../math/types';
import { valuesOf } from '../../math/units';
import { conclude } from '../conclude';
import { objectiveOf } from '../head/objective';
import type { FeatureTable } from '../head/table';
import type { Candidate, Dataset } from './types';

export function evaluated(
  model: Pick<Candidate, 'stage' | 'backbone' | 'fitted'>,
  { standard, distances }: FeatureTable,
  { usable, plan, task }: Dataset,
  scale: Scale,
): Candidate {
  const values = valuesOf(scale, usable);
  return { ...model, standard, conclusion: conclude({ ...model.fitted, distances }, plan, task, { scale, values }) };
}

/** By the loss, which says more than the metric on a small hold-out, since it sees how near each miss was. */
export function isBetter(tuned: Candidate, quick: Candidate, { plan, task }: Dataset): boolean {
  const { metric, levels, levelCount } = task;
  const [{ fit, judge }] = plan.splits;
  const objective = objectiveOf(metric, pick(levels, fit), levelCount);
  const loss = ({ fitted: { scores, trained } }: Candidate, row: number): number =>
    objective.loss(phi(trained, scores[row]), levels[row]);
  return mean(judge.map((row) => loss(quick, row) - loss(tuned, row))) >= 0;
}
