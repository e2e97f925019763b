/** Whether a project's pictures suit a model of faces. */
import { range, refuse } from '../../ordinal/basics';
import type { LabelledItem } from './labels';

const CHECKED = 8;
const FEWEST = 4;

/** The hashes of a few pictures from all over the project. None, if it has too few to tell whether they are faces. */
export function picturesToCheck(pictures: readonly LabelledItem[]): string[] {
  const count = pictures.length < FEWEST ? 0 : Math.min(CHECKED, pictures.length);
  return range(count).map((i) => pictures[Math.floor((i * pictures.length) / count)].hash);
}

/** Three quarters must show a face. Most projects have none, and the check ends as soon as that is clear. */
export async function mostlyFaces(
  files: readonly (Blob | undefined)[],
  countFaces: (pictures: Blob[]) => Promise<number>,
): Promise<boolean> {
  let misses = 0;
  for (const file of files) {
    if (!file || (await countFaces([file])) === 0) misses++;
    if (misses > files.length / 4) return false;
  }
  return true;
}

/** Refuses a sample of pictures in which none shows a face. */
export async function checkFaces(
  files: readonly (Blob | undefined)[],
  countFaces: (pictures: Blob[]) => Promise<number>,
): Promise<void> {
  for (const file of files) if (file && (await countFaces([file])) > 0) return;
  if (files.length > 0) refuse('That model is for faces, and none was found in your pictures. Choose another model.');
}
