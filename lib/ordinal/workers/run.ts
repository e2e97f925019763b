/** A run, in its worker. */
import { borrowFiles } from '#host/worker';
import type { Device } from '../backends/device';
import { writeModelFile } from '../files/write-model';
import type { Progress, RunDetails, Sample, TrainingRequest } from '../math/types';
import type { Checkpoint } from '../training/fine-tune';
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

/** The files go apart: each sample's picture, and then the base, if there is one. */
export type RequestWithoutFiles = Omit<TrainingRequest, 'samples' | 'base'> & { samples: Omit<Sample, 'image'>[] };

export type RunCall = [
  request: RequestWithoutFiles,
  lentFiles: unknown,
  earlier: { memoryFaults: number; resume?: Checkpoint },
  /** A port's messages are sent even while this thread is busy. */
  events: { postMessage(event: RunEvent): void },
];

async function pack({ file, details }: Trained): Promise<Packed> {
  return { file: await writeModelFile(file), details };
}

export async function run(device: Device, models: string, ...[request, lent, earlier, events]: RunCall): Promise<void> {
  const files = await borrowFiles(lent);
  const samples = request.samples.map((sample, row) => ({ ...sample, image: files[row] }));
  const trained = await runTraining(
    { ...request, samples, base: files.at(samples.length) },
    {
      device,
      models,
      ...earlier,
      onProgress: (progress) => events.postMessage({ kind: 'progress', progress }),
      onQuickModel: async (quick) => events.postMessage({ kind: 'quick-model', packed: await pack(quick) }),
      onCheckpoint: (checkpoint) => events.postMessage({ kind: 'checkpoint', checkpoint }),
    },
  );
  events.postMessage({ kind: 'model', packed: await pack(trained) });
}
