/** The black and the white of a run's pictures of more than 8 bits. See images/value-range.ts. */
import { withPicture } from '../images/decode';
import type { Depth } from '../images/decoders/channels';
import { isDeep } from '../images/headers/deep';
import type { ValueRange } from '../math/types';
import { asRefusal, inHashOrder, type HashedSample } from './pictures';

/** The pictures that set the range. One that lies far outside it is refused later. */
const MOST_READ = 200;
const SHALLOW_ENDING = /\.(jpe?g|webp|avif|hei[cf]|gif|bmp)$/i;

/** The least range that holds the pictures' own. Null where none of them needs one. */
export async function rangeOfSet(samples: readonly HashedSample[]): Promise<ValueRange | null> {
  const depths: Depth[] = [];
  function range(depth: Depth): ValueRange {
    depths.push(depth);
    return depth.range;
  }
  for (const { name, image } of inHashOrder(samples.filter((sample) => !SHALLOW_ENDING.test(sample.name)))) {
    if (depths.length === MOST_READ) break;
    if (await isDeep(image)) await withPicture(image, name, () => undefined, { range }).catch(asRefusal);
  }
  const ends = depths.flatMap((depth) => (depth.kind === 'sure' ? [] : depth.range)).filter(Number.isFinite);
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
}
