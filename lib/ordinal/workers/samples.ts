import type { ReadOptions, ReadResult } from '../dataset/types';

/** Pictures, label tables and zips, in any mix. A file's path is its webkitRelativePath, else its name. */
export async function readSamples(files: Iterable<File>, options?: ReadOptions): Promise<ReadResult> {
  // An input's list of files is live, and is often cleared as soon as this call returns.
  const list = [...files];
  return (await import('./samples-client')).readInWorker(list, options);
}
