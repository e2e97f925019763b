/** The quick stage: every picture's features, the splits, and a head on the frozen backbone. */
import { RungError } from '../../math/errors';
import type { Problem } from '../../math/types';
import { batchSizeFor } from '../batch-size';
import { validateByComparisons } from '../compared';
import { startsFromEvenHead } from '../fine-tune';
import { fitForMetric } from '../head/choose-loss';
import { overlapNotes, sceneNotes } from '../notes';
import type { HashedSample } from '../pictures';
import { planSplits } from '../plan';
import { checkLevelsInUse } from '../request';
import { scenesOf } from '../scenes';
import { tabulate } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

export async function quickStage(run: Run): Promise<{ quick: FittedPart; dataset: Dataset }> {
  const { scale, comparisons, metric, seed } = run.settings;
  const { quick, tuning } = run.parts;
  const usable: HashedSample[] = [];
  const problems: Problem[] = [];
  let computed = 0;
  const { pictures, inputs, workspace } = run;
  const table = await tabulate(run, quick, run.samples, {
    pictures,
    cache: workspace,
    keepsLayouts: true,
    alsoInto: inputs === pictures ? undefined : inputs,
    inspect({ sample, features, cached }) {
      if (features instanceof RungError) problems.push({ file: sample.name, message: features.message });
      else usable.push(sample);
      if (features instanceof Float32Array && !cached) computed++;
    },
  });
  try {
    const [problem] = problems;
    checkLevelsInUse(usable, problem && ` ${problems.length} could not be used. ${problem.message}`);
    const scenes = await scenesOf(run, quick.part, usable, table.sketches, table.standard);
    const samples = usable.map((sample, row) => ({ ...sample, scene: scenes[row] }));
    const plan = planSplits(samples, seed);
    const notes = [...sceneNotes(samples, plan.method !== 'optimistic'), ...overlapNotes(samples, plan)];
    const task = { levels: usable.map(({ level }) => level), levelCount: scale.levels.length, metric, seed };
    const longRun =
      tuning !== undefined &&
      startsFromEvenHead(tuning.recipe, plan.splits[0].fit.length, batchSizeFor(run, tuning.tuned.part));
    const onProgress = (done: number, total: number): void => run.meter.report(quick.phases[1], done, total);
    const { fitted, loss } = await fitForMetric(table, plan, task, onProgress, { even: longRun });
    const compared =
      plan.lacksValidation && comparisons.length > 0
        ? await validateByComparisons(table, usable, comparisons, plan, task)
        : undefined;
    const learning = { ...task, metric: loss };
    const dataset = { compared, usable, problems, computed, scenes, task, learning, longRun, plan, notes };
    return { quick: { ...quick, fitted, standard: table.standard, distances: table.distances }, dataset };
  } finally {
    table.dispose();
  }
}
