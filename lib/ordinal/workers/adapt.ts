/** Adapting has a worker to itself, so predictions go on beside it, and an abort is immediate and frees its memory. */
import { proxy } from 'comlink';
import { lendFiles, openFile } from '#host';
import type { AdaptOptions } from '../api';
import type { ArchiveFile } from '../files/archive';
import { boxAlone } from '../math/boxes';
import { refuse } from '../math/errors';
import { groupBy } from '../math/lists';
import type { AdaptingRequest, Backend } from '../math/types';
import { callAlone, recovering } from './device';
import { tell } from './helpers';
import type { Packed } from './run';

export async function adaptFile(model: ArchiveFile, backend: Backend, options: AdaptOptions): Promise<Packed> {
  if (!Array.isArray(options?.samples)) refuse('"samples" must be a list of pictures, each with a level or a value.');
  const { samples, scale, cropped, seed, signal, onProgress } = options as AdaptOptions;
  signal?.throwIfAborted();
  // Only what adapting reads, since a caller's objects may hold things that cannot be sent to a worker.
  const request: AdaptingRequest = {
    samples: samples.map(({ name, copy, level, value, subject, split, trainOnly, region }, row) => ({
      name: name || `Example ${row + 1}`,
      copy,
      level: level ?? undefined,
      value: value ?? undefined,
      subject,
      split,
      trainOnly,
      region: region && boxAlone(region),
    })),
    scale: scale && (JSON.parse(JSON.stringify(scale)) as typeof scale),
    cropped,
    seed,
  };
  const files: Blob[] = [];
  for (const [row, { image }] of samples.entries()) {
    if (!image) refuse(`${request.samples[row].name} has no picture: its "image" must be a file.`);
    files.push(await openFile(image));
  }
  const together = [
    ...groupBy([...samples.keys()], (row) => (samples[row].region ? samples[row].image : row)).values(),
  ];
  const report = (done: number): void => tell(onProgress, { done, total: files.length });
  return recovering(
    backend,
    (each) => callAlone(each, (api) => api.adapt(model, request, lendFiles(files), together, proxy(report)), signal),
    signal,
  );
}
