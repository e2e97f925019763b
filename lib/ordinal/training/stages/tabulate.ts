/** The table of some pictures' features under a backbone. Both the quick and the fine-tuned stage begin with it. */
import { featureCountOf, type Backbone } from '../../models/backbone';
import { extract, type Extracted } from '../features';
import { FeatureTable, SMALL_TABLE } from '../head/table';
import type { HashedSample } from '../pictures';
import type { Run } from './types';

/** `inspect` sees every picture. Those that have features get a row. */
export async function tabulate(
  { device, batchSize, pictures, workspace, meter, helpers }: Run,
  backbone: Backbone,
  samples: readonly HashedSample[],
  part: 'features' | 'tunedFeatures',
  inspect: (extracted: Extracted) => void,
): Promise<FeatureTable> {
  const cache = part === 'features' ? workspace : undefined;
  const options = { batchSize, cache, helpers, onGpu: device.name !== 'wasm' };
  const all = extract(device.kernels, backbone, pictures, samples, options);
  async function* rows(): AsyncGenerator<{ features: Float32Array; counted: boolean }> {
    let done = 0;
    for await (const extracted of all) {
      const { sample, features, cached } = extracted;
      inspect(extracted);
      if (features instanceof Float32Array) yield { features, counted: sample.split !== 'test' };
      meter.report(part, ++done, samples.length, cached);
    }
  }
  meter.report(part, 0, samples.length);
  const kernels = samples.length <= SMALL_TABLE ? await device.forSmallWork() : device.kernels;
  return FeatureTable.from(kernels, featureCountOf(backbone), rows());
}
