/** The table of some pictures' features under a part's network. Every stage that fits a head begins with it. */
import { RungError } from '../../math/errors';
import { featureCountOf } from '../../models/backbone';
import type { Part } from '../../models/parts';
import { extract, type ExtractOptions, type Extracted } from '../features';
import type { FittedHead, OnProgress } from '../head/fit';
import { FeatureTable, SMALL_TABLE } from '../head/table';
import type { HashedSample, Pictures } from '../pictures';
import type { Role } from '../progress';
import { batchSizeFor } from './prepare';
import type { Dataset, FittedPart, Run } from './types';

interface Tabulating extends Pick<ExtractOptions, 'cache' | 'keepsLayouts' | 'alsoInto'> {
  readonly pictures: Pictures;
  readonly role: Role;
  /** It sees every picture. Those that have features get a row. */
  inspect(extracted: Extracted): void;
}

export async function tabulate(
  run: Run,
  part: Part,
  samples: readonly HashedSample[],
  { pictures, role, inspect, ...given }: Tabulating,
): Promise<FeatureTable> {
  const { device, meter, helpers } = run;
  const options = {
    ...given,
    batchSize: batchSizeFor(run, part),
    helpers,
    onGpu: device.name !== 'wasm',
  };
  const all = extract(device.kernels, part, pictures, samples, options);
  async function* rows(): AsyncGenerator<{ features: Float32Array; counted: boolean }> {
    let done = 0;
    for await (const extracted of all) {
      const { sample, features, cached } = extracted;
      inspect(extracted);
      if (features instanceof Float32Array) yield { features, counted: sample.split !== 'test' };
      meter.report(`${role}Features`, ++done, samples.length, cached);
    }
  }
  meter.report(`${role}Features`, 0, samples.length);
  const kernels = samples.length <= SMALL_TABLE ? await device.forSmallWork() : device.kernels;
  return FeatureTable.from(kernels, featureCountOf(part.backbone), rows());
}

/** A part of the blend with the head that `fit` gives it, on the pictures that the quick stage could read. */
export async function tabulateAgain(
  run: Run,
  { usable }: Dataset,
  part: Part,
  role: Exclude<Role, 'quick'>,
  fit: (table: FeatureTable, onProgress: OnProgress) => Promise<FittedHead>,
): Promise<FittedPart> {
  const table = await tabulate(run, part, usable, {
    pictures: run.inputs,
    role,
    cache: role === 'tuned' ? undefined : run.workspace?.within(await run.start.signatureOf(part)),
    inspect({ features }) {
      if (features instanceof RungError) throw features;
    },
  });
  try {
    const fitted = await fit(table, (done, total) => run.meter.report(`${role}Head`, done, total));
    return { part, fitted, standard: table.standard, distances: table.distances };
  } finally {
    table.dispose();
  }
}
