/** The quick stage: every picture's features, the splits, the changes to ignore, and a head on the frozen backbone. */
import { RungError } from '../../math/errors';
import { isLearned } from '../../math/splits';
import { standardise } from '../../math/standardise';
import type { Problem } from '../../math/types';
import { batchSizeFor } from '../batch-size';
import { ignorableChanges, mirrorHarms, TEST_PICTURES, type Test } from '../choose-changes';
import { validateByComparisons } from '../compared';
import { extract } from '../features';
import { startsFromEvenHead } from '../fine-tune';
import { fitForMetric } from '../head/choose-loss';
import type { FeatureTable } from '../head/table';
import { overlapNotes, sceneNotes } from '../notes';
import { tuningOf } from '../parts';
import { inHashOrder, type HashedSample } from '../pictures';
import { planSplits } from '../plan';
import { checkLevelsInUse } from '../request';
import { scenesOf } from '../scenes';
import { planViews, viewFeatures } from '../views';
import { UNMIRRORED } from '../workspace';
import { pairViews, partOf, tabulate } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

export interface Quick {
  readonly quick: FittedPart;
  readonly dataset: Dataset;
}

type Found = Pick<Dataset, 'usable' | 'problems' | 'computed'>;

async function datasetOf(run: Run, table: FeatureTable, found: Found): Promise<Dataset> {
  const { scale, comparisons, metric, seed } = run.settings;
  const { quick, tuning } = run.parts;
  const { usable, problems } = found;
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
  const compared =
    plan.lacksValidation && comparisons.length > 0
      ? await validateByComparisons(table, usable, comparisons, plan, task)
      : undefined;
  return { ...found, compared, scenes, task, learning: task, longRun, plan, notes, views: { list: [] }, ignored: [] };
}

/** `sides` has the features without the mirror image that the first pass found. The rest come from the cache. */
async function sidesOf(run: Run, samples: HashedSample[], sides: Map<string, Float32Array>): Promise<Float32Array[]> {
  const cache = run.workspace?.within(UNMIRRORED);
  await cache?.putFeatures([...sides].map(([hash, features]) => ({ hash, features })));
  const missing = samples.filter(({ hash }) => !sides.has(hash));
  const part = { ...run.parts.quick.part, mirrored: false };
  for await (const { sample, features } of missing.length > 0
    ? extract(run, part, run.pictures, missing, { cache })
    : []) {
    if (features instanceof RungError) throw features;
    sides.set(sample.hash, features);
  }
  return samples.map(({ hash }) => sides.get(hash) as Float32Array);
}

/**
 * A run that goes on gives `onFirst` a head without the views, which is ready sooner. There is no result if the mirror
 * image turns out to hide the label.
 */
export async function quickStage(run: Run, onFirst: (first: Quick) => Promise<void>): Promise<Quick | undefined> {
  const { parts, pictures, inputs, settings, meter } = run;
  const found = { usable: [] as HashedSample[], problems: [] as Problem[], computed: 0 };
  const tested = new Set(inHashOrder(run.samples.filter(isLearned)).slice(0, TEST_PICTURES));
  const sides = new Map<string, Float32Array>();
  const table = await tabulate(run, parts.quick, run.samples, {
    pictures,
    cache: run.cache,
    keepsLayouts: true,
    alsoInto: inputs === pictures ? undefined : inputs,
    inspect({ sample, features, side, cached }) {
      if (features instanceof RungError)
        return void found.problems.push({ file: sample.name, message: features.message });
      found.usable.push(sample);
      if (!cached) found.computed++;
      if (side && tested.has(sample)) sides.set(sample.hash, side);
    },
  });
  async function fit(dataset: Dataset): Promise<Quick> {
    const onProgress = (done: number, total: number): void => meter.report(parts.quick.phases[2], done, total);
    const { fitted, loss } = await fitForMetric(table, dataset.plan, dataset.task, onProgress, {
      even: dataset.longRun,
    });
    const quick = await partOf(parts.quick, table, dataset, fitted);
    return { quick, dataset: { ...dataset, learning: { ...dataset.task, metric: loss } } };
  }

  try {
    const plain = await datasetOf(run, table, found);
    const { usable, plan, task } = plain;
    const rows = usable.flatMap((sample, row) => (tested.has(sample) ? row : []));
    const test: Test = { table, plan, task, rows, vectors: await table.read(rows) };
    if (settings.augmentation.mirror === undefined) {
      const own = await sidesOf(
        run,
        usable.filter((sample) => tested.has(sample)),
        sides,
      );
      if (
        await mirrorHarms(
          test,
          own.map((side) => standardise(side, table.standard)),
        )
      )
        return undefined;
    }
    const tuning = tuningOf(parts, plan);
    if (tuning || parts.alwaysBlends) await onFirst(await fit(plain));

    const views = await planViews(run, usable, tuning ? plan.splits[0].validation : []);
    const cache = run.workspace?.within(await run.signatureOfPart(parts.quick.part));
    await table.append(viewFeatures(run, parts.quick, { usable, views }, cache));
    const dataset = { ...plain, views, ignored: await ignorableChanges(test, views.list, settings.augmentation) };
    pairViews(table, dataset);
    return await fit(dataset);
  } finally {
    table.dispose();
  }
}
