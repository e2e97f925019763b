/** One pass over unlabelled pictures, to their embedding and their scenes. */
import type { Kernels } from '../backends/kernels';
import { DeviceMatrix } from '../backends/matrix';
import { embedder, LANDMARKS, weigher, type Embedding } from '../math/embedding';
import { RungError } from '../math/errors';
import { sketcher } from '../math/neighbours';
import { dot, joined, range } from '../math/numbers';
import { Moments, standardise, type Standard } from '../math/standardise';
import type { Problem, TrainingRequest } from '../math/types';
import { capabilitiesOf, type Backbone } from '../models/backbone';
import { extract } from './features';
import { RECIPES } from './recipe';
import { scenesOf } from './scenes';
import { openRun } from './stages/prepare';
import type { Engine, Run, RunOptions } from './stages/types';

export interface Embeddings {
  /** A picture that was refused has a row of zeros, and so is like no other. */
  readonly embedding: Embedding;
  readonly problems: (Problem & Pick<RungError, 'code'>)[];
  /** If scenes were asked for: by row, the number that a picture shares with its near copies. */
  readonly scenes?: number[];
}

export interface EmbedOptions extends Pick<RunOptions, keyof Engine | 'memoryFaults' | 'helpers'> {
  readonly scenes?: boolean;
  onProgress(done: number, total: number): void;
}

interface Landmarks {
  readonly standard: Standard;
  place(features: readonly Float32Array[]): Promise<{ row: Float32Array; own: number; sketch: Float32Array }[]>;
  dispose(): void;
}

async function landmarksOf(kernels: Kernels, backbone: Backbone, vectors: readonly Float32Array[]): Promise<Landmarks> {
  const count = vectors.length;
  const length = vectors[0].length;
  const moments = new Moments(length);
  for (const vector of vectors) moments.add(vector);
  const standard = moments.standard();
  const sketchOf = sketcher(length);
  const standardised = vectors.map((vector) => standardise(vector, standard));
  const weigh = weigher(standardised, capabilitiesOf(backbone).featureGroups);
  const weighed = joined(standardised.map(weigh));
  const matrix = new DeviceMatrix(kernels, weighed, count);
  const rowOf = embedder(await matrix.times(weighed));
  return {
    standard,
    async place(features) {
      const plain = features.map((vector) => standardise(vector, standard));
      const weighted = plain.map(weigh);
      const likenesses = await matrix.times(joined(weighted));
      return weighted.map((vector, i) => {
        const row = rowOf(likenesses.subarray(i * count, (i + 1) * count));
        return { row, own: Math.max(0, dot(vector, vector) - dot(row, row)), sketch: sketchOf(plain[i]) };
      });
    },
    dispose: () => matrix.dispose(),
  };
}

/** The pictures go in the order of their hashes, so the first, which become the landmarks, are a random draw. */
async function embedAll(run: Run, { scenes, onProgress }: EmbedOptions): Promise<Embeddings> {
  const { device, backbone, pictures, samples, cache } = run;
  const { part } = run.parts.quick;
  const order = range(samples.length).sort((a, b) => (samples[a].hash < samples[b].hash ? -1 : 1));
  const sorted = order.map((row) => samples[row]);
  const options = { cache, keepsLayouts: true };
  const problems: Embeddings['problems'] = [];
  const waiting = new Map<number, Float32Array>();
  const sketches = new Map<number, Float32Array>();
  const width = Math.min(LANDMARKS, samples.length);
  const embedding = {
    width,
    rows: new Float32Array(samples.length * width),
    own: new Float32Array(samples.length).fill(1),
  };
  let landmarks: Landmarks | undefined;

  async function placeWaiting(): Promise<void> {
    const numbers = [...waiting.keys()];
    const features = [...waiting.values()];
    waiting.clear();
    landmarks ??= await landmarksOf(await device.forSmallWork(), backbone, features);
    for (const [i, { row, own, sketch }] of (await landmarks.place(features)).entries()) {
      embedding.rows.set(row, numbers[i] * width);
      embedding.own[numbers[i]] = own;
      if (scenes) sketches.set(numbers[i], sketch);
    }
  }

  let done = 0;
  for await (const { sample, features } of extract(run, part, pictures, sorted, options)) {
    if (features instanceof RungError)
      problems.push({ file: sample.name, message: features.message, code: features.code });
    else waiting.set(order[done], features);
    if (waiting.size === LANDMARKS) await placeWaiting();
    onProgress(++done, samples.length);
  }
  if (waiting.size > 0) await placeWaiting();
  landmarks?.dispose();
  if (!scenes) return { embedding, problems };

  const read = [...sketches.keys()];
  const usable = read.map((row) => samples[row]);
  const found = landmarks ? await scenesOf(run, part, usable, [...sketches.values()], landmarks.standard) : [];
  const byRow = range(samples.length);
  read.forEach((row, i) => (byRow[row] = read[found[i]]));
  return { embedding, problems, scenes: byRow };
}

/** The features are those of a `quick` run with the same request. The levels play no part. */
export async function embed(request: TrainingRequest, options: EmbedOptions): Promise<Embeddings> {
  const unheard = async (): Promise<void> => undefined;
  const quiet = { onProgress: unheard, onQuickModel: unheard, onCheckpoint: unheard };
  const run = await openRun(request, { ...options, ...quiet }, RECIPES.quick);
  try {
    return await embedAll(run, options);
  } finally {
    run.workspace?.close();
  }
}
