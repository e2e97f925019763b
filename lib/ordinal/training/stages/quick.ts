/** The quick stage: every picture's features, the splits, and a head on the frozen backbone. */
import { RungError } from '../../math/errors';
import type { Problem } from '../../math/types';
import { startsFromEvenHead } from '../fine-tune';
import { fitHead } from '../head/fit';
import { overlapNotes, sceneNotes } from '../notes';
import type { HashedSample } from '../pictures';
import { planSplits } from '../plan';
import { checkLevelsInUse, type Tuning } from '../recipe';
import { scenesOf } from '../scenes';
import { evaluated } from './candidate';
import { tabulate } from './tabulate';
import type { Candidate, Dataset, Run } from './types';

export async function quickStage(run: Run, tuning?: Tuning): Promise<{ quick: Candidate; dataset: Dataset }> {
  const { scale, metric = 'mae', seed = 0 } = run.request;
  const { backbone } = run.start;
  const usable: HashedSample[] = [];
  const problems: Problem[] = [];
  let computed = 0;
  const table = await tabulate(run, backbone, run.samples, 'features', ({ sample, features, cached }) => {
    if (features instanceof RungError) problems.push({ file: sample.name, message: features.message });
    else usable.push(sample);
    if (features instanceof Float32Array && !cached) computed++;
  });
  try {
    const [problem] = problems;
    checkLevelsInUse(usable, problem && ` ${problems.length} could not be used. ${problem.message}`);
    const scenes = await scenesOf(usable, table.sketches, run.pictures, run.workspace);
    const samples = usable.map((sample, row) => ({ ...sample, scene: scenes[row] }));
    const plan = planSplits(samples, seed);
    const notes = [...sceneNotes(samples, plan.method !== 'optimistic'), ...overlapNotes(samples, plan)];
    const task = { levels: usable.map(({ level }) => level), levelCount: scale.levels.length, metric, seed };
    const dataset = { usable, problems, computed, scenes, task, plan, notes };
    const even = tuning && startsFromEvenHead(tuning, plan.splits[0].fit.length, run.batchSize);
    const fitted = await fitHead(table, plan, task, (done, total) => run.meter.report('head', done, total), { even });
    return { quick: evaluated({ stage: 'quick', backbone, fitted }, table, dataset, scale), dataset };
  } finally {
    table.dispose();
  }
}
