/** The two heavy steps of reading, and the writing of boxes. In a browser they run in a worker of their own. */
import type { BoxFormat, BoxSet } from './types';

export { labelPictures } from './label-pictures';
export { openFiles } from './open-files';

export async function exportBoxes(set: BoxSet, format: BoxFormat, signal?: AbortSignal): Promise<Blob> {
  return (await import('./boxes/export-boxes')).exportBoxes(set, format, signal);
}
