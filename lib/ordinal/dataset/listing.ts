import { RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import type { StarRating } from '../images/xmp';
import type { Location } from './paths/path';

type Starred = Location & { rating?: StarRating };

/** A name in a zip that does not say its encoding. */
export interface GuessedName {
  zip: string;
  name: string;
  bytes: Uint8Array;
}

/** What a file, or an entry of a zip, turned out to be. */
export type Found = Starred & { guessedName?: GuessedName } & (
    { kind: 'picture' | 'table'; blob: Blob } | { kind: 'sidecar' } | { kind: 'problem'; message: string }
  );

/** All that labelling needs to know. The pictures' bytes are not part of it. */
export interface Listing {
  pictures: Starred[];
  sidecars: Starred[];
  tables: (Location & { blob: Blob })[];
  /** The paths of the files that could not be used. */
  refused: string[];
  guessedName?: GuessedName;
}

export function checkSampleCount(count: number, holder: string = 'The files hold'): void {
  if (count <= LIMITS.samples) return;
  const limit = LIMITS.samples.toLocaleString('en');
  throw new RungError('limit', `${holder} more than ${limit} pictures, and the limit is ${limit} samples. Add fewer.`);
}
