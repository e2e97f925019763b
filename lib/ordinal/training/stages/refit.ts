/** The stage after fine-tuning: the pictures' features under the tuned backbone, and a new head on them. */
import { RungError } from '../../math/errors';
import type { FineTuned } from '../fine-tune';
import { averagedWith, refitHead } from '../head/fit';
import type { Plan } from '../plan';
import { evaluated } from './candidate';
import { tabulate } from './tabulate';
import type { Candidate, Dataset, Run } from './types';

export async function refitStage(
  run: Run,
  dataset: Dataset,
  quick: Candidate,
  tuned: NonNullable<FineTuned['tuned']>,
): Promise<Candidate> {
  const { backbone } = tuned;
  const table = await tabulate(run, backbone, dataset.usable, 'tunedFeatures', ({ features }) => {
    if (features instanceof RungError) throw features;
  });
  try {
    // The backbone has seen all but the hold-out, so that alone can judge it. As in cross-validation, the final head
    // then learns from the judges too.
    const method = dataset.plan.method === 'optimistic' ? 'optimistic' : 'hold-out';
    const plan: Plan = { ...dataset.plan, method, splits: dataset.plan.splits.slice(0, 1), others: [] };
    const onProgress = (done: number, total: number): void => run.meter.report('tunedHead', done, total);
    // Tuning makes every feature follow the labels that it saw, so their relevance is the one that they had before.
    const refitted = await refitHead(table, plan, dataset.task, quick.fitted.evidence.slice(0, 2), onProgress);
    const fitted = tuned.head ? await averagedWith(refitted, tuned.head, table) : refitted;
    return evaluated({ stage: 'fine-tuned', backbone, fitted }, table, { ...dataset, plan }, run.request.scale);
  } finally {
    table.dispose();
  }
}
