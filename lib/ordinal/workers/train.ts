/** A run has a worker to itself, so predictions go on beside it, and Stop is immediate and frees all its memory. */
import { transfer, type Remote } from 'comlink';
import { openFile, reportError, whileAwake } from '#host';
import type { FileInput, Model, TrainOptions } from '../api';
import { checkJobs } from '../hosts/pool';
import { LIGHT_PICTURES } from '../math/changes';
import { boxAlone } from '../math/boxes';
import { DEFAULTS } from '../math/defaults';
import { spreadOver } from '../math/lists';
import type { Backend, TrainingRequest } from '../math/types';
import type { Checkpoint } from '../training/fine-tune';
import { checkRequest } from '../training/request';
import { checkBackend, countMemoryFaults, lastResortNote, recovering } from './device';
import { callWithHelpers, tell } from './helpers';
import { openModel } from './model';
import type { GivenBackbone, Packed, RequestWithoutFiles, RunEvent, RunInputs } from './run';
import type { Api } from './worker';

function givenIn(options: TrainOptions<FileInput>): GivenBackbone[] {
  return (['base', 'extraBackbone'] as const).filter((key) => options[key]);
}

/** Only what the run reads, since a caller's objects may hold things that cannot be sent to a worker. */
function requestOf(options: TrainOptions<FileInput>): RequestWithoutFiles {
  const { scale, metric, effort, backbone, cropped, region, inputSize, augmentation, seed, workspace } = options;
  const plain = JSON.parse(
    JSON.stringify({ scale, metric, region, augmentation, comparisons: options.comparisons }),
  ) as Pick<TrainingRequest, 'scale'>;
  const samples = options.samples.map(
    ({ name, copy, level, value, subject, split, hash, trainOnly, region: box, partial }) => {
      return { name, copy, level, value, subject, split, hash, trainOnly, partial, region: box && boxAlone(box) };
    },
  );
  const background = options.background?.map(({ name, subject, split }) => ({ name, subject, split }));
  return {
    ...plain,
    samples,
    background,
    effort,
    backbone,
    cropped,
    inputSize,
    seed,
    workspace,
    given: givenIn(options),
  };
}

async function filesOf(options: TrainOptions<FileInput>): Promise<Blob[]> {
  const backbones = givenIn(options).map((key) => options[key] as FileInput);
  const unlabelled = spreadOver(options.unlabelled ?? [], LIGHT_PICTURES);
  const [first, last] = [options.samples, [...(options.background ?? []), ...unlabelled]].map((pictures) =>
    pictures.map(({ image }) => image),
  );
  const opened = new Map<FileInput, Blob>();
  const files: Blob[] = [];
  for (const file of [...first, ...backbones, ...last])
    files.push(opened.get(file) ?? (opened.set(file, await openFile(file)).get(file) as Blob));
  return files;
}

export async function train(options: TrainOptions<FileInput>): Promise<Model> {
  const { backend: choice = DEFAULTS.backend, signal, onProgress, onQuickModel } = options;
  signal?.throwIfAborted();
  checkBackend(choice);
  checkRequest(options);
  const jobs = checkJobs(options.jobs);
  const request = requestOf(options);
  let checkpoint: Checkpoint | undefined;
  let fraction = 0;
  let quickModel: Promise<void> | undefined;

  async function attempt(files: readonly Blob[], backend: Backend, faults: readonly unknown[]): Promise<Model> {
    const memoryFaults = countMemoryFaults(faults) + (options.crashes ?? 0);
    const note = lastResortNote(choice, backend, faults);
    const open = ({ file, details }: Packed): Promise<Model> =>
      openModel(file, 'The new model', { backend, signal, details, note });
    const { port1: events, port2: sender } = new MessageChannel();
    const result = new Promise<Packed>((resolve) => {
      events.addEventListener('message', (message) => {
        const event = (message as unknown as { data: RunEvent }).data;
        if (event.kind === 'progress') {
          fraction = Math.max(fraction, event.progress.fraction);
          if (!signal?.aborted) tell(onProgress, { ...event.progress, fraction });
        } else if (event.kind === 'checkpoint') {
          checkpoint = event.checkpoint;
        } else if (event.kind === 'model') {
          resolve(event.packed);
        } else if (onQuickModel) {
          quickModel ??= open(event.packed).then(
            (model) => tell(onQuickModel, model),
            (error: unknown) => void (signal?.aborted || reportError(error)),
          );
        }
      });
      events.start();
    });
    try {
      const settings = { jobs, memoryFaults, resume: checkpoint };
      const work = (api: Remote<Api>, inputs: RunInputs): Promise<Packed> =>
        api.train(...inputs, settings, transfer(sender, [sender as never])).then(() => result);
      const packed = await callWithHelpers(backend, request, files, work, signal);
      await quickModel;
      return await open(packed);
    } finally {
      events.close();
    }
  }

  return whileAwake(async () => {
    const files = await filesOf(options);
    return recovering(choice, (backend, faults) => attempt(files, backend, faults), signal);
  });
}
