/** The table of some pictures' features under a part's network. Every stage that fits a head begins with it. */
import { RungError } from '../../math/errors';
import { featureCountOf } from '../../models/backbone';
import { extract, type Extracted, type ExtractOptions } from '../features';
import { fitHead, type FittedHead, type OnProgress } from '../head/fit';
import { FeatureTable, SMALL_TABLE } from '../head/table';
import type { PlannedPart } from '../parts';
import type { HashedSample, Pictures } from '../pictures';
import type { FeatureStore } from '../workspace';
import type { Dataset, FittedPart, Run } from './types';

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
  const all = extract(run, part, pictures, samples, options);
  async function* rows(): AsyncGenerator<{ features: Float32Array; setsStandard: boolean }> {
    let done = 0;
    for await (const extracted of all) {
      const { sample, features, cached } = extracted;
      inspect(extracted);
      if (features instanceof Float32Array) yield { features, setsStandard: sample.split !== 'test' };
      meter.report(phase, ++done, samples.length, cached);
    }
  }
  meter.report(phase, 0, samples.length);
  const kernels = samples.length <= SMALL_TABLE ? await device.forSmallWork() : device.kernels;
  return FeatureTable.from(kernels, featureCountOf(part.backbone), rows());
}

/** A part of the blend with the head that `fit` gives it, on the pictures that the quick stage could read. */
export async function fitPart(
  run: Run,
  { usable }: Dataset,
  planned: PlannedPart,
  cache: FeatureStore | undefined,
  fit: (table: FeatureTable, onProgress: OnProgress) => Promise<FittedHead>,
): Promise<FittedPart> {
  const table = await tabulate(run, planned, usable, {
    pictures: run.inputs,
    cache,
    inspect({ features }) {
      if (features instanceof RungError) throw features;
    },
  });
  try {
    const fitted = await fit(table, (done, total) => run.meter.report(planned.phases[1], done, total));
    return { ...planned, fitted, standard: table.standard, distances: table.distances };
  } finally {
    table.dispose();
  }
}

export async function frozenStage(run: Run, dataset: Dataset, planned: PlannedPart): Promise<FittedPart> {
  const cache = run.workspace?.within(await run.signatureOfPart(planned.part));
  const even = dataset.longRun && planned === run.parts.tuning?.start;
  return fitPart(run, dataset, planned, cache, (table, onProgress) =>
    fitHead(table, dataset.plan, dataset.learning, onProgress, { even }),
  );
}
