/** A run in its worker, and the workers that help it to find features. */
import { borrowFiles } from '#host/worker';
import type { Device } from '../backends/device';
import { writeModelFile } from '../files/write-model';
import type { Raster } from '../images/raster';
import type { FaceFinder } from '../inference/faces/finder';
import { openExtractor } from '../models/extractor';
import type { Progress, RunDetails, Sample, TrainingRequest } from '../math/types';
import { decodingWorker } from '../training/decoding-helpers';
import { embed, type Embeddings } from '../training/embed';
import type { Checkpoint } from '../training/fine-tune';
import { featureWorker, type Computed, type FeatureJob, type Helpers } from '../training/features';
import { runTraining } from '../training/run';
import type { Trained } from '../training/stages/types';

export interface Packed {
  readonly file: Blob;
  readonly details: RunDetails;
}

export type RunEvent =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'quick-model' | 'model'; packed: Packed }
  | { kind: 'checkpoint'; checkpoint: Checkpoint };

export type GivenBackbone = 'base' | 'extraBackbone';

/** The files go apart: each sample's picture, and then those of the backbones that are `given`. */
export type RequestWithoutFiles = Omit<TrainingRequest, 'samples' | GivenBackbone> & {
  samples: Omit<Sample, 'image'>[];
  given?: readonly GivenBackbone[];
};

/** The caller's thread starts the helpers and holds the files, so a run reaches both through it. */
export interface RunHelpers {
  /** Gives the new helper's number. */
  open(job: FeatureJob): Promise<number>;
  /** A picture that has no raster yet goes by its sample's row. */
  features(helper: number, inputs: readonly (Raster | number)[]): Promise<Computed[]>;
  close(): Promise<void>;
}

/** A picture that has no raster yet goes by its name, and is the next of the lent files. */
export type HelperCall = (inputs: readonly (Raster | string)[], lentFiles: unknown) => Promise<Computed[]>;

export type RunCall = [
  request: RequestWithoutFiles,
  lentFiles: unknown,
  settings: { jobs: number; memoryFaults: number; resume?: Checkpoint },
  helpers: RunHelpers,
  /** A port's messages are sent even while this thread is busy. */
  events: { postMessage(event: RunEvent): void },
];

export type EmbedCall = [
  request: RequestWithoutFiles,
  lentFiles: unknown,
  settings: { jobs: number; memoryFaults: number; scenes?: boolean },
  helpers: RunHelpers,
  onProgress: (done: number, total: number) => void,
];

async function pack({ file, details }: Trained): Promise<Packed> {
  return { file: await writeModelFile(file), details };
}

function helpersOf(helpers: RunHelpers, jobs: number, files: readonly Blob[]): Helpers | undefined {
  if (jobs === 1) return undefined;
  const rows = new Map(files.map((file, row) => [file, row]));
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
    close: () => helpers.close(),
  };
}

/** In a helper: gives the function that answers `RunHelpers.features`. */
export async function help(device: Device, finder: FaceFinder | undefined, job: FeatureJob): Promise<HelperCall> {
  const features = job.decodesOnly
    ? decodingWorker(job.preprocessing, job.kept)
    : featureWorker(await openExtractor(device.kernels, job.part), job, finder);
  return async (inputs, lent) => {
    const files = await borrowFiles(lent);
    let next = 0;
    return features(inputs.map((input) => (typeof input === 'string' ? { name: input, image: files[next++] } : input)));
  };
}

export async function run(
  device: Device,
  models: string,
  ...[request, lent, { jobs, ...earlier }, helpers, events]: RunCall
): Promise<void> {
  const files = await borrowFiles(lent);
  const samples = request.samples.map((sample, row) => ({ ...sample, image: files[row] }));
  const trained = await runTraining(
    {
      ...request,
      samples,
      ...Object.fromEntries((request.given ?? []).map((key, i) => [key, files[samples.length + i]])),
    },
    {
      device,
      models,
      ...earlier,
      helpers: helpersOf(helpers, jobs, files),
      onProgress: (progress) => events.postMessage({ kind: 'progress', progress }),
      onQuickModel: async (quick) => events.postMessage({ kind: 'quick-model', packed: await pack(quick) }),
      onCheckpoint: (checkpoint) => events.postMessage({ kind: 'checkpoint', checkpoint }),
    },
  );
  events.postMessage({ kind: 'model', packed: await pack(trained) });
}

export async function runEmbedding(
  device: Device,
  models: string,
  ...[request, lent, { jobs, ...settings }, helpers, report]: EmbedCall
): Promise<Embeddings> {
  const files = await borrowFiles(lent);
  const samples = request.samples.map((sample, row) => ({ ...sample, image: files[row] }));
  const onProgress = (done: number, total: number): void =>
    void ((done % Math.ceil(total / 100) === 0 || done === total) && report(done, total));
  return embed(
    { ...request, samples },
    { device, models, ...settings, helpers: helpersOf(helpers, jobs, files), onProgress },
  );
}
