/** The embedding of many pictures. Like a run, it has a worker to itself, and helpers. */
import { proxy } from 'comlink';
import { openFile } from '#host';
import type { EmbeddingOptions, FileInput } from '../api';
import { checkJobs } from '../hosts/pool';
import { DEFAULTS } from '../math/defaults';
import type { Backend } from '../math/types';
import type { Embeddings } from '../training/embed';
import { checkBackend, countMemoryFaults, recovering } from './device';
import { callWithHelpers, tell } from './helpers';

export async function embedPictures(
  pictures: readonly { name: string; image: FileInput; copy?: Blob; hash?: string }[],
  options: EmbeddingOptions & { scenes?: boolean },
): Promise<Embeddings> {
  const { backend: choice = DEFAULTS.backend, signal, onProgress, scenes } = options;
  checkBackend(choice);
  const jobs = checkJobs(options.jobs);
  const { backbone, cropped, region, workspace } = options;
  const samples = pictures.map(({ name, copy, hash }) => ({ name, copy, hash, level: 0 }));
  const request = { samples, scale: { levels: [] }, backbone, cropped, region, workspace };
  const files: Blob[] = [];
  for (const { image } of pictures) files.push(await openFile(image));
  const report = (done: number, total: number): void => void (signal?.aborted || tell(onProgress, { done, total }));
  function attempt(backend: Backend, faults: readonly unknown[]): Promise<Embeddings> {
    const settings = { jobs, scenes, memoryFaults: countMemoryFaults(faults) };
    return callWithHelpers(
      backend,
      request,
      files,
      (api, inputs) => api.embed(...inputs, settings, proxy(report)),
      signal,
    );
  }
  return recovering(choice, attempt, signal);
}
