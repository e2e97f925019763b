import type { FileInput } from '../api';
import type { ReadOptions, ReadResult } from '../dataset/types';

/**
 * Pictures, label tables and zips, in any mix. A file's path is its webkitRelativePath, else its name. Under Node,
 * a path may name a file or a folder.
 */
export async function readSamples(files: Iterable<FileInput>, options?: ReadOptions): Promise<ReadResult> {
  // An input's list of files is live, and is often cleared as soon as this call returns. A text is one path.
  const list = typeof files === 'string' ? [files] : [...files];
  return (await import('./samples-client')).readInWorker(list, options);
}
