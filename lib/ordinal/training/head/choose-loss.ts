/**
 * Which loss a run learns by. A metric's own loss can say too little: `within 1` is flat across three levels, and
 * `macro-mae` hangs on the few pictures of rare levels. So it must beat the `mae` head with the metric's thresholds.
 */
import { withTiesBroken } from '../../math/costs';
import { confusionOf, costOf } from '../../math/metrics';
import { best, pick, rank } from '../../math/numbers';
import { foldSplits } from '../../math/splits';
import { fitThresholds } from '../../math/thresholds';
import type { Metric } from '../../math/types';
import { foldsAmong, validationRows, type Plan } from '../plan';
import { fitHead, type FittedHead, type HeadOptions, type OnProgress, type Task } from './fit';
import type { FeatureTable } from './table';

/** The metric's cost on the validation rows, each under thresholds that were fitted to the other folds. */
function crossFittedCost(
  { scores, trained }: FittedHead,
  plan: Plan,
  { levels, levelCount, metric, seed }: Task,
): number {
  const rows = validationRows(plan);
  const answers = new Array<number>(rows.length);
  for (const { inside, outside } of foldSplits(foldsAmong(rows, levels, plan.groups, seed))) {
    const seen = outside.length > 0 ? pick(rows, outside) : rows;
    const thresholds = fitThresholds({ scores: pick(scores, seen), truths: pick(levels, seen) }, metric, trained);
    for (const i of inside) answers[i] = rank(thresholds, scores[rows[i]]);
  }
  const truths = pick(levels, rows);
  return costOf(confusionOf(truths, answers, levelCount), withTiesBroken(metric, truths, levelCount));
}

/** The better head, and the metric whose loss it learned by. */
export async function fitForMetric(
  table: FeatureTable,
  plan: Plan,
  task: Task,
  onProgress: OnProgress,
  options?: HeadOptions,
): Promise<{ fitted: FittedHead; loss: Metric }> {
  const losses = [...new Set<Metric>(['mae', task.metric])];
  const heads: { fitted: FittedHead; loss: Metric }[] = [];
  for (const [i, loss] of losses.entries()) {
    const report: OnProgress = (done, total) => onProgress(i * total + done, losses.length * total);
    heads.push({ loss, fitted: await fitHead(table, plan, { ...task, metric: loss }, report, options) });
  }
  return heads.length === 1 ? heads[0] : best(heads, ({ fitted }) => crossFittedCost(fitted, plan, task));
}
