import { shortcutsToShow, withPicture } from '../../images/decode';
import { smallJpeg } from '../../images/small-jpeg';
import type { Box } from '../../math/types';

/** The longer side, in pixels. */
const SIDE = 256;

/** A small upright JPEG of a picture in any format that Rung reads. */
export async function thumbnailOf(file: Blob, name: string, region?: Box): Promise<Buffer> {
  const jpeg = await withPicture(
    file,
    name,
    (source) => smallJpeg(source, SIDE, region),
    region ? {} : shortcutsToShow(SIDE),
  );
  return Buffer.from(await jpeg.arrayBuffer());
}
