/** A run has a worker to itself, so predictions go on beside it, and Stop is immediate and frees all its memory. */
import { transfer } from 'comlink';
import type { Model, TrainOptions } from '../api';
import { isFault } from '../math/errors';
import type { Backend, TrainingRequest } from '../math/types';
import type { Checkpoint } from '../training/fine-tune';
import { checkRequest } from '../training/recipe';
import { callAlone, checkBackend, recovering } from './bridge';
import { openModel } from './model';
import { whileAwake } from '../hosts/browser/wake-lock';
import type { Packed, RunEvent } from './worker';

/** Only what the run reads, since a caller's objects may hold things that cannot be sent to a worker. */
function orderOf(options: TrainOptions): TrainingRequest {
  const { scale, metric, effort, backbone, base, cropped, region, inputSize, augmentation, seed, workspace } = options;
  const plain = JSON.parse(JSON.stringify({ scale, metric, region, augmentation })) as Pick<TrainingRequest, 'scale'>;
  const samples = options.samples.map(({ name, image, level, value, subject, split, hash }) => ({
    name,
    image,
    level,
    value,
    subject,
    split,
    hash,
  }));
  return { ...plain, samples, effort, backbone, base, cropped, inputSize, seed, workspace };
}

/** A caller's fault in a callback is theirs to see, and must not end the run. */
function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
  try {
    listener?.(value);
  } catch (error) {
    reportError(error);
  }
}

export async function train(options: TrainOptions): Promise<Model> {
  const { backend: choice = 'auto', signal, onProgress, onQuickModel } = options;
  signal?.throwIfAborted();
  checkBackend(choice);
  checkRequest(options);
  const order = orderOf(options);
  const open = ({ file, details }: Packed, backend: Backend): Promise<Model> =>
    openModel(file, 'The new model', { backend, signal }, details);
  let checkpoint: Checkpoint | undefined;
  let fraction = 0;
  let quickModel: Promise<void> | undefined;

  async function attempt(backend: Backend, faults: readonly unknown[]): Promise<Model> {
    const memoryFaults = faults.filter((fault) => isFault(fault, 'memory')).length;
    const { port1: events, port2: sender } = new MessageChannel();
    const result = new Promise<Packed>((resolve) => {
      events.onmessage = ({ data: event }: MessageEvent<RunEvent>) => {
        if (event.kind === 'progress') {
          fraction = Math.max(fraction, event.progress.fraction);
          if (!signal?.aborted) tell(onProgress, { ...event.progress, fraction });
        } else if (event.kind === 'checkpoint') {
          checkpoint = event.checkpoint;
        } else if (event.kind === 'model') {
          resolve(event.packed);
        } else if (onQuickModel) {
          quickModel ??= open(event.packed, backend).then(
            (model) => tell(onQuickModel, model),
            (error: unknown) => void (signal?.aborted || reportError(error)),
          );
        }
      };
    });
    try {
      const packed = await callAlone(
        backend,
        (api) => api.train(order, memoryFaults, checkpoint, transfer(sender, [sender])).then(() => result),
        signal,
      );
      await quickModel;
      return await open(packed, backend);
    } finally {
      events.close();
    }
  }

  return whileAwake(() => recovering(choice, attempt, signal));
}
