/** The quick stage: every picture's features, the splits, and a head on the frozen backbone. */
import { DEFAULTS } from '../../math/defaults';
import { RungError } from '../../math/errors';
import type { Problem } from '../../math/types';
import { checkLevelsInUse } from '../check-request';
import { judgeByComparisons } from '../compared';
import { startsFromEvenHead } from '../fine-tune';
import { fitForMetric } from '../head/choose-loss';
import { overlapNotes, sceneNotes } from '../notes';
import type { HashedSample } from '../pictures';
import { planSplits } from '../plan';
import type { Tuning } from '../recipe';
import { scenesOf } from '../scenes';
import { batchSizeFor } from './prepare';
import { tabulate } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

export async function quickStage(run: Run, tuning?: Tuning): Promise<{ quick: FittedPart; dataset: Dataset }> {
  const { scale, comparisons = [], metric = DEFAULTS.metric, seed = DEFAULTS.seed } = run.request;
  const { main, preprocessing } = run.start;
  const part = { ...main, width: preprocessing.width, height: preprocessing.height };
  const usable: HashedSample[] = [];
  const problems: Problem[] = [];
  let computed = 0;
  const { pictures, inputs, workspace } = run;
  const table = await tabulate(run, part, run.samples, {
    pictures,
    role: 'quick',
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
    const scenes = await scenesOf(run, part, usable, table.sketches, table.standard);
    const samples = usable.map((sample, row) => ({ ...sample, scene: scenes[row] }));
    const plan = planSplits(samples, seed);
    const notes = [...sceneNotes(samples, plan.method !== 'optimistic'), ...overlapNotes(samples, plan)];
    const task = { levels: usable.map(({ level }) => level), levelCount: scale.levels.length, metric, seed };
    const longRun =
      tuning !== undefined && startsFromEvenHead(tuning, plan.splits[0].fit.length, batchSizeFor(run, main));
    const onProgress = (done: number, total: number): void => run.meter.report('quickHead', done, total);
    const { fitted, loss } = await fitForMetric(table, plan, task, onProgress, { even: longRun });
    const compared =
      plan.lacksFairRows && comparisons.length > 0
        ? await judgeByComparisons(table, usable, comparisons, plan, task)
        : undefined;
    const dataset = {
      compared,
      usable,
      problems,
      computed,
      scenes,
      task,
      learning: { ...task, metric: loss },
      longRun,
      plan,
      notes,
    };
    return { quick: { part, fitted, standard: table.standard, distances: table.distances }, dataset };
  } finally {
    table.dispose();
  }
}
