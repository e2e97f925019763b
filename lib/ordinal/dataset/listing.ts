import { RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import type { StarRating } from '../images/xmp';
import type { Sample, Size } from '../math/types';
import type { Location } from './paths/path';
import type { ReadResult, SampleDetails } from './types';

type Starred = Location & { rating?: StarRating };

export type TextFile = Location & { blob: Blob };

/** A picture's size as stored, and its EXIF orientation. */
export interface Frame extends Size {
  readonly orientation: number;
}

/** A name in a zip that does not say its encoding. */
export interface GuessedName {
  zip: string;
  name: string;
  bytes: Uint8Array;
}

/** What a file, or an entry of a zip, turned out to be. */
export type Found = Starred & { guessedName?: GuessedName } & (
    | { kind: 'picture'; blob: Blob; frame: Frame }
    | { kind: 'table'; blob: Blob }
    | { kind: 'sidecar' }
    | { kind: 'problem'; message: string; blob?: Blob }
  );

/** All that labelling needs to know. The pictures' bytes are not part of it. */
export interface Listing {
  pictures: (Starred & { frame: Frame })[];
  sidecars: Starred[];
  tables: TextFile[];
  /** Lists of classes and empty label files. They are among `refused`, unless a set of boxes has a use for them. */
  asides: TextFile[];
  /** The paths of the files that could not be used. */
  refused: string[];
  guessedName?: GuessedName;
}

/** A `ReadResult` whose pictures are positions in the listing. */
export interface Labelled extends Omit<ReadResult, 'samples' | 'unlabelled' | 'background' | 'paths' | 'folders'> {
  samples: (Omit<Sample, 'name' | 'image'> & { picture: number })[];
  unlabelled: (SampleDetails & { picture: number; cleared?: boolean })[];
  background: (Pick<Sample, 'subject' | 'split'> & { picture: number })[];
}

export function checkSampleCount(count: number, holder: string = 'The files hold'): void {
  if (count <= LIMITS.samples) return;
  const limit = LIMITS.samples.toLocaleString('en');
  throw new RungError('limit', `${holder} more than ${limit} pictures, and the limit is ${limit} samples. Add fewer.`);
}
