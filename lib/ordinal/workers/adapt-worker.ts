/** Adapting, in the worker that it has to itself. */
import { borrowFiles } from '#host/worker';
import { adaptTo, type ReadExample } from '../adapting/adapt';
import { labelsOf } from '../adapting/labels';
import type { ArchiveFile } from '../files/archive';
import { readModelFile } from '../files/model-file';
import { writeModelFile } from '../files/write-model';
import { finderSpec, regionItem, type Item } from '../finders/finder';
import { objectFinder } from '../finders/objects/finder';
import { withPicture } from '../images/decode';
import { Predictor } from '../inference/predictor';
import { decodingFor, withItems, type ItemReading } from '../inference/view';
import { DEFAULTS } from '../math/defaults';
import { refusesPicture, RungError } from '../math/errors';
import { checkRegion } from '../math/limits';
import { isLearned } from '../math/splits';
import type { AdaptingRequest } from '../math/types';
import type { Engine } from '../training/stages/types';
import type { Packed } from './run';

export type AdaptCall = [
  model: ArchiveFile,
  request: AdaptingRequest,
  lentFiles: unknown,
  /** All the rows, with the boxes of one picture in one list. */
  together: number[][],
  onProgress: (done: number) => unknown,
];

export async function adapt(
  { device, finders }: Engine,
  ...[model, request, lentFiles, together, onProgress]: AdaptCall
): Promise<Packed> {
  const startedAt = performance.now();
  const { samples, cropped, seed = DEFAULTS.seed } = request;
  const file = await readModelFile(model, 'The model');
  const { scale, preprocessing } = file.manifest;
  const labels = labelsOf(scale, request);
  const objects = cropped || !file.finder ? undefined : objectFinder(device.kernels, file.finder);
  const finder = objects ?? finders.of(finderSpec(preprocessing, cropped));
  const [pictures, predictor] = await Promise.all([
    borrowFiles(lentFiles),
    Predictor.open(device.kernels, file),
    finder.load(),
  ]);

  const read = new Map<number, ReadExample>();
  const refusals: { file: string; error: RungError }[] = [];
  for (const own of together) {
    const { name } = samples[own[0]];
    const regions = own.flatMap((row) => samples[row].region ?? []);
    const reading: ItemReading = {
      itemsIn: async (source) =>
        regions.length > 0 ? regions.map((region) => regionItem(source, region)) : [await finder.main(source, name)],
      input: preprocessing,
      withPhoto: (use) => withPicture(pictures[own[0]], name, use, decodingFor(preprocessing)),
    };
    async function keep(items: Item[]): Promise<void> {
      for (const [i, row] of own.entries()) {
        const { subject, region, split, trainOnly } = samples[row];
        const features = await predictor.features(items[i]);
        read.set(row, { ...labels[row], subject: subject ?? (region && name), split, trainOnly, features });
      }
    }
    try {
      for (const region of regions) checkRegion(region, `A box of ${name}`);
      await withItems(samples[own[0]], reading, keep);
    } catch (error) {
      if (!refusesPicture(error)) throw error;
      refusals.push(...own.map(() => ({ file: name, error })));
    }
    await onProgress(read.size + refusals.length);
  }
  predictor.dispose();
  objects?.dispose();
  const examples = [...read.values()];
  if (!examples.some(isLearned)) {
    const [{ error }] = refusals;
    throw new RungError(error.code, `No example could be used. ${error.message}`);
  }

  const { head, places, manifest, scores } = adaptTo(file, examples, seed, refusals.length);
  const report = { ...manifest.report, seconds: (performance.now() - startedAt) / 1000 };
  const byRow = new Map([...read.keys()].map((row, i) => [row, scores[i]]));
  return {
    file: await writeModelFile({
      ...file,
      head,
      places,
      manifest: { ...manifest, report, date: new Date().toISOString() },
    }),
    details: {
      scores: samples.map((_, row) => byRow.get(row) ?? null),
      problems: refusals.map(({ file: name, error }) => ({ file: name, message: error.message })),
      computed: examples.length,
    },
  };
}
