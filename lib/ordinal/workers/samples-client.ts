import { proxy, wrap } from 'comlink';
import { RungError } from '../math/errors';
import { readSamples, type Reader } from '../dataset/read-samples';
import type { ReadOptions, ReadResult } from '../dataset/types';
import { startWorker } from '../hosts/browser/assets';
import './errors';

/** Reads in a worker that lives for this one call, or in this thread where there are no workers, as under Node. */
export async function readInWorker(files: Iterable<File>, options: ReadOptions = {}): Promise<ReadResult> {
  if (typeof Worker === 'undefined') return readSamples(files, options);
  const { signal } = options;
  signal?.throwIfAborted();
  const worker = startWorker('samples-worker');
  const remote = wrap<Reader>(worker);
  const reader: Reader = {
    openFiles: (inputs, report) => remote.openFiles(inputs, proxy(report)),
    labelPictures: (listing, settings) => remote.labelPictures(listing, settings),
  };
  const finished = new AbortController();
  const stopped = new Promise<never>((_, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
    worker.addEventListener('error', () =>
      reject(new RungError('download', 'The file reader (sdk/samples-worker.js) did not load. Check the connection.')),
    );
  });
  try {
    return await Promise.race([readSamples(files, options, reader), stopped]);
  } finally {
    finished.abort();
    worker.terminate();
  }
}
