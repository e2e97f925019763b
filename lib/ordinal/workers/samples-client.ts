import { proxy } from 'comlink';
import { openFiles, workersReadFiles } from '#host';
import type { FileInput } from '../api';
import { loadReader, readSamples, type Reader } from '../dataset/read-samples';
import type * as InProcess from '../dataset/reader';
import type { BoxFormat, BoxSet, ReadOptions, ReadResult } from '../dataset/types';
import { Bridge } from './bridge';

/** Reads in a worker that lives for this one call, or in this thread where a worker cannot be given the files. */
export async function readInWorker(inputs: readonly FileInput[], options: ReadOptions = {}): Promise<ReadResult> {
  const files = openFiles(inputs);
  options.signal?.throwIfAborted();
  if (!workersReadFiles()) return readSamples(files, options);
  return new Bridge<Reader>('samples-worker').callOnce(
    (remote) =>
      readSamples(files, options, {
        openFiles: (batch, report) => remote.openFiles(batch, proxy(report)),
        labelPictures: (listing, settings) => remote.labelPictures(listing, settings),
      }),
    options.signal,
  );
}

export async function exportInWorker(set: BoxSet, format: BoxFormat, signal?: AbortSignal): Promise<Blob> {
  signal?.throwIfAborted();
  if (!workersReadFiles()) return (await loadReader()).exportBoxes(set, format, signal);
  const { samples, scale, background } = set;
  return new Bridge<typeof InProcess>('samples-worker').callOnce(
    (remote) => remote.exportBoxes({ samples, scale, background }, format),
    signal,
  );
}
