/** The table of some pictures' features under a part's network. Every stage that fits a head begins with it. */
import { RungError } from '../../math/errors';
import { distinct } from '../../math/lists';
import { isLearned } from '../../math/splits';
import { featureCountOf } from '../../models/backbone';
import { extract, type Extracted, type ExtractOptions } from '../features';
import { fitHead, type FittedHead, type OnProgress } from '../head/fit';
import { FeatureTable, SMALL_TABLE } from '../head/table';
import type { PlannedPart } from '../parts';
import type { HashedSample, Pictures } from '../pictures';
import { viewFeatures } from '../views';
import type { FeatureStore } from '../workspace';
import type { Dataset, FittedPart, Run } from './types';

/** The views' differences together count so many times as much as the pictures' errors. */
const STEADINESS = 2;
const UNLABELLED_WEIGHT = 4;
/** The large part has 416 features, where the others have thousands. */
const LARGE_PENALTY_SHARE = 0.1;

interface Tabulating extends Pick<ExtractOptions, 'cache' | 'keepsLayouts' | 'alsoInto'> {
  readonly pictures: Pictures;
  /** It sees every picture. Those that have features get a row. */
  inspect(extracted: Extracted): void;
}

export async function tabulate(
  run: Run,
  { part, phases: [phase] }: PlannedPart,
  samples: readonly HashedSample[],
  { pictures, inspect, ...options }: Tabulating,
): Promise<FeatureTable> {
  const { device, meter } = run;
  const all = extract(run, part, pictures, samples, { ...options, isFollowed: true });
  async function* rows(): AsyncGenerator<{ features: Float32Array; setsStandard: boolean }> {
    let done = 0;
    for await (const extracted of all) {
      const { sample, features, cached } = extracted;
      inspect(extracted);
      if (features instanceof Float32Array) yield { features, setsStandard: isLearned(sample) };
      meter.report(phase, ++done, samples.length, cached);
    }
  }
  meter.report(phase, 0, samples.length);
  const kernels = samples.length <= SMALL_TABLE ? await device.forSmallWork() : device.kernels;
  return FeatureTable.from(kernels, featureCountOf(part.backbone), rows());
}

/** The table's last rows are the views. */
export function pairViews(table: FeatureTable, { views: { list }, ignored, usable }: Dataset): void {
  const each = (STEADINESS * usable.filter(isLearned).length) / list.length;
  table.pairs = list.map(({ row, change }, i) => {
    const weight = ignored.includes(change) ? each * (change === 'unlabelled' ? UNLABELLED_WEIGHT : 1) : 0;
    return { row, view: usable.length + i, weight };
  });
}

/** What a table and its head say of a part. */
export async function partOf(
  planned: PlannedPart,
  table: FeatureTable,
  { views: { list } }: Dataset,
  fitted: FittedHead,
): Promise<FittedPart> {
  const changes = distinct(list.map(({ change }) => change)).filter((change) => change !== 'unlabelled');
  const factors = changes.map((change) => {
    const pairs = table.pairs.filter((_, i) => list[i].change === change);
    const each = new Float32Array(table.rows);
    for (const { row, view } of pairs) [each[row], each[view]] = [each[row] - 1 / pairs.length, 1 / pairs.length];
    return each;
  });
  const directions = changes.length > 0 ? await table.combine(factors) : [];
  const causes = changes.map((change, i) => ({ change, direction: directions[i] }));
  return { ...planned, fitted, causes, standard: table.standard, distances: [...table.distances] };
}

/** A part of the blend with the head that `fit` gives it, on the pictures that the quick stage could read. */
export async function fitPart(
  run: Run,
  dataset: Dataset,
  planned: PlannedPart,
  cache: FeatureStore | undefined,
  fit: (table: FeatureTable, onProgress: OnProgress) => Promise<FittedHead>,
): Promise<FittedPart> {
  const table = await tabulate(run, planned, dataset.usable, {
    pictures: run.inputs,
    cache,
    inspect({ features }) {
      if (features instanceof RungError) throw features;
    },
  });
  try {
    await table.append(viewFeatures(run, planned, dataset, cache));
    pairViews(table, dataset);
    const fitted = await fit(table, (done, total) => run.meter.report(planned.phases[2], done, total));
    return await partOf(planned, table, dataset, fitted);
  } finally {
    table.dispose();
  }
}

export async function frozenStage(run: Run, dataset: Dataset, planned: PlannedPart): Promise<FittedPart> {
  const cache = run.workspace?.within(await run.signatureOfPart(planned.part));
  const even = dataset.longRun && planned === run.parts.tuning?.start;
  const penaltyShare = planned.part.deviations ? LARGE_PENALTY_SHARE : 1;
  return fitPart(run, dataset, planned, cache, (table, onProgress) =>
    fitHead(table, dataset.plan, dataset.learning, onProgress, { even, penaltyShare }),
  );
}
