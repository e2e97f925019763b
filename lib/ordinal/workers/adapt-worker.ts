/** Adapting, in the worker that it has to itself. */
import { borrowFiles } from '#host/worker';
import { adaptTo, type ReadExample } from '../adapting/adapt';
import { labelsOf } from '../adapting/labels';
import type { ArchiveFile } from '../files/archive';
import { readModelFile } from '../files/model-file';
import { writeModelFile } from '../files/write-model';
import { finderSpec, regionItem } from '../finders/finder';
import { objectFinder } from '../finders/objects/finder';
import { withPicture } from '../images/decode';
import type { PixelSource } from '../images/loops';
import { Predictor } from '../inference/predictor';
import { decodingFor } from '../inference/view';
import { DEFAULTS } from '../math/defaults';
import { refusesPicture, RungError } from '../math/errors';
import { checkRegion } from '../math/limits';
import type { AdaptingRequest } from '../math/types';
import type { Engine } from '../training/stages/types';
import type { Packed } from './run';

export type AdaptCall = [
  model: ArchiveFile,
  request: AdaptingRequest,
  lentFiles: unknown,
  onProgress: (done: number) => unknown,
];

export async function adapt(
  { device, finders }: Engine,
  ...[model, request, lentFiles, onProgress]: AdaptCall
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
  for (const [row, { name, subject, split, trainOnly, region }] of samples.entries()) {
    try {
      if (region) checkRegion(region, `A box of ${name}`);
      const featuresIn = async (source: PixelSource): Promise<Float32Array> =>
        predictor.features(region ? regionItem(source, region) : await finder.main(source, name));
      const features = await withPicture(pictures[row], name, featuresIn, decodingFor(preprocessing));
      read.set(row, { ...labels[row], subject: subject ?? (region && name), split, trainOnly, features });
    } catch (error) {
      if (!refusesPicture(error)) throw error;
      refusals.push({ file: name, error });
    }
    await onProgress(row + 1);
  }
  predictor.dispose();
  objects?.dispose();
  const examples = [...read.values()];
  if (examples.every(({ split }) => split === 'test')) {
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
