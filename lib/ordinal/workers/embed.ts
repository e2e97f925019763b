/** The embedding of many pictures. Like a run, it has a worker to itself, and helpers. */
import { proxy } from 'comlink';
import { lendFiles, openFile } from '#host';
import type { EmbeddingOptions, FileInput } from '../api';
import { checkJobs } from '../hosts/pool';
import { DEFAULTS } from '../math/defaults';
import type { Embeddings } from '../training/embed';
import { callAlone, checkBackend, countMemoryFaults, recovering } from './device';
import { helpersFor, tell } from './helpers';

export async function embedPictures(
  pictures: readonly { name: string; image: FileInput; hash?: string }[],
  {
    backend: choice = DEFAULTS.backend,
    signal,
    onProgress,
    scenes,
    ...options
  }: EmbeddingOptions & { scenes?: boolean },
): Promise<Embeddings> {
  checkBackend(choice);
  const jobs = checkJobs(options.jobs);
  const { backbone, cropped, region, workspace } = options;
  const samples = pictures.map(({ name, hash }) => ({ name, hash, level: 0 }));
  const request = { samples, scale: { levels: [] }, backbone, cropped, region, workspace };
  const files: Blob[] = [];
  for (const { image } of pictures) files.push(await openFile(image));
  const report = (done: number, total: number): void => void (signal?.aborted || tell(onProgress, { done, total }));
  return recovering(
    choice,
    async (backend, faults) => {
      const ending = new AbortController();
      const helpers = helpersFor(request, files, ending.signal);
      const settings = { jobs, scenes, memoryFaults: countMemoryFaults(faults) };
      try {
        return await callAlone(
          backend,
          (api) => api.embed(request, lendFiles(files), settings, proxy(helpers), proxy(report)),
          signal,
        );
      } finally {
        ending.abort();
        await helpers.close();
      }
    },
    signal,
  );
}
