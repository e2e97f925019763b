/** A run in its worker, and the workers that help it to find features. */
import { borrowFiles } from '#host/worker';
import { writeModelFile } from '../files/write-model';
import type { Raster } from '../images/raster';
import type { Progress, RunDetails, Sample, TrainingRequest } from '../math/types';
import { openExtractor } from '../models/extractor';
import { embed, type Embeddings } from '../training/embed';
import { decodingWorker, featureWorker, type Computed, type FeatureJob, type Helpers } from '../training/features';
import type { Checkpoint } from '../training/fine-tune';
import { runTraining } from '../training/run';
import type { Engine, Trained } from '../training/stages/types';

export interface Packed {
  readonly file: Blob;
  readonly details: RunDetails;
}

export type RunEvent =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'quick-model' | 'model'; packed: Packed }
  | { kind: 'checkpoint'; checkpoint: Checkpoint };

export type GivenBackbone = 'base' | 'extraBackbone';

/** The files go apart: each sample's picture, those of the backbones that are `given`, the background, and the unlabelled pictures. */
export type RequestWithoutFiles = Omit<TrainingRequest, 'samples' | 'background' | 'unlabelled' | GivenBackbone> & {
  samples: Omit<Sample, 'image'>[];
  background?: Pick<Sample, 'name' | 'subject' | 'split'>[];
  given?: readonly GivenBackbone[];
};

/** The caller's thread starts the helpers and holds the files, so a run reaches both through it. */
export interface RunHelpers {
  /** Gives the new helper's number. */
  open(job: FeatureJob): Promise<number>;
  /** A picture that has no raster yet goes by its sample's row. */
  features(helper: number, inputs: readonly (Raster | number)[]): Promise<Computed[]>;
  close(soonNeeded?: boolean): Promise<void>;
}

/** A picture that has no raster yet goes as its sample, and is the next of the lent files. */
export type HelperCall = (
  inputs: readonly (Raster | Omit<Sample, 'image'>)[],
  lentFiles: unknown,
) => Promise<Computed[]>;

/** What a run and an embedding are both given. */
export type RunInputs = [request: RequestWithoutFiles, lentFiles: unknown, helpers: RunHelpers];

export type RunCall = [
  ...RunInputs,
  settings: { jobs: number; memoryFaults: number; resume?: Checkpoint },
  /** A port's messages are sent even while this thread is busy. */
  events: { postMessage(event: RunEvent): void },
];

export type EmbedCall = [
  ...RunInputs,
  settings: { jobs: number; memoryFaults: number; scenes?: boolean },
  onProgress: (done: number, total: number) => void,
];

async function pack({ file, details }: Trained): Promise<Packed> {
  return { file: await writeModelFile(file), details };
}

function helpersOf(helpers: RunHelpers, jobs: number, { samples }: TrainingRequest): Helpers | undefined {
  if (jobs === 1) return undefined;
  const rows = new Map(samples.map(({ image }, row) => [image, row]));
  return {
    jobs,
    async open(job) {
      const helper = await helpers.open(job);
      return (inputs) =>
        helpers.features(
          helper,
          inputs.map((input) => ('data' in input ? input : (rows.get(input.image) as number))),
        );
    },
    close: (soonNeeded) => helpers.close(soonNeeded),
  };
}

/** The request with its files back in their places. */
async function withFiles({ given = [], ...request }: RequestWithoutFiles, lent: unknown): Promise<TrainingRequest> {
  const files = await borrowFiles(lent);
  let next = 0;
  const withImage = <T>(picture: T): T & { image: Blob } => ({ ...picture, image: files[next++] });
  const samples = request.samples.map(withImage);
  const backbones = Object.fromEntries(given.map((key) => [key, files[next++]]));
  const background = request.background?.map(withImage);
  return { ...request, samples, ...backbones, background, unlabelled: files.slice(next).map((image) => ({ image })) };
}

/** In a helper: gives the function that answers `RunHelpers.features`. */
export async function help({ device, finders }: Engine, job: FeatureJob): Promise<HelperCall> {
  const finder = finders.of(job.finder);
  await finder.load();
  const features = job.decodesOnly
    ? decodingWorker(job, finder)
    : featureWorker(await openExtractor(device.kernels, job.part), job, finder);
  return async (inputs, lent) => {
    const files = await borrowFiles(lent);
    let next = 0;
    return features(
      inputs.map((input) => ('data' in input ? input : { name: input.name, copy: input.copy, image: files[next++] })),
    );
  };
}

export async function run(
  engine: Engine,
  ...[sent, lent, helpers, { jobs, ...earlier }, events]: RunCall
): Promise<void> {
  const request = await withFiles(sent, lent);
  const trained = await runTraining(request, {
    ...engine,
    ...earlier,
    helpers: helpersOf(helpers, jobs, request),
    onProgress: (progress) => events.postMessage({ kind: 'progress', progress }),
    onQuickModel: async (quick) => events.postMessage({ kind: 'quick-model', packed: await pack(quick) }),
    onCheckpoint: (checkpoint) => events.postMessage({ kind: 'checkpoint', checkpoint }),
  });
  events.postMessage({ kind: 'model', packed: await pack(trained) });
}

export async function runEmbedding(
  engine: Engine,
  ...[sent, lent, helpers, { jobs, ...settings }, report]: EmbedCall
): Promise<Embeddings> {
  const request = await withFiles(sent, lent);
  function onProgress(done: number, total: number): void {
    if (done % Math.ceil(total / 100) === 0 || done === total) report(done, total);
  }
  return embed(request, { ...engine, ...settings, helpers: helpersOf(helpers, jobs, request), onProgress });
}
