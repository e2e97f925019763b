/**
 * One black and one white for all of a set's pictures of more than 8 bits. By its own values a dark 12-bit X-ray would
 * pass for a 10-bit one, and be shown four times too bright.
 */
import { refuse } from '../math/errors';
import type { ValueRange } from '../math/types';
import type { Depth } from './decoders/channels';

/** How far a picture may reach beyond the range, as a share of it, and only be clipped. */
const MARGIN = 0.25;

/** Reads a picture by a model's range. A model that saw no such picture takes only those that leave no doubt. */
export function byRange(range: ValueRange | null): (depth: Depth, name: string) => ValueRange {
  return ({ kind, range: own, lowest, highest }, name) => {
    if (kind === 'sure' || (kind === 'full' && !range)) return own;
    const values = `${name} has values from ${lowest} to ${highest}`;
    if (!range)
      refuse(
        `${values}, and does not say which is white. This model learned from no such picture. Save it with 8 bits a channel.`,
      );
    const [black, white] = range;
    const margin = MARGIN * (white - black);
    if (lowest >= black - margin && highest <= white + margin) return range;
    return refuse(
      `${values}, and this model learned from ${black} to ${white}. Save it with that range, or with 8 bits a channel.`,
    );
  };
}
