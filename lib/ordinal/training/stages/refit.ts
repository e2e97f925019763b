/** The stage after fine-tuning: the pictures' features under the tuned backbone, and a new head on them. */
import type { FineTuned } from '../fine-tune';
import { averagedWith, refitHead } from '../head/fit';
import { holdOutOf } from '../plan';
import { tabulateAgain } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

export function refitStage(
  run: Run,
  dataset: Dataset,
  start: FittedPart,
  { backbone, head }: NonNullable<FineTuned['tuned']>,
): Promise<FittedPart> {
  return tabulateAgain(run, dataset, { ...run.start.main, backbone }, 'tuned', async (table, onProgress) => {
    // Tuning makes every feature follow the labels that it saw, so their relevance is the one that they had before.
    const evidence = start.fitted.evidence.slice(0, 2);
    const refitted = await refitHead(table, holdOutOf(dataset.plan), dataset.learning, evidence, onProgress);
    return head ? averagedWith(refitted, head, table) : refitted;
  });
}
