import { RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import type { Location } from './paths/path';

/** What a file, or an entry of a zip, turned out to be. */
export type Found = Location & ({ kind: 'picture' | 'table'; blob: Blob } | { kind: 'problem'; message: string });

/** All that labelling needs to know. The pictures' bytes are not part of it. */
export interface Listing {
  pictures: Location[];
  tables: (Location & { blob: Blob })[];
  /** The paths of the files that could not be used. */
  refused: string[];
}

export function checkSampleCount(count: number, holder: string = 'The files hold'): void {
  if (count <= LIMITS.samples) return;
  const limit = LIMITS.samples.toLocaleString('en');
  throw new RungError('limit', `${holder} more than ${limit} pictures, and the limit is ${limit} samples. Add fewer.`);
}
