import { shortcutsToShow, withPicture } from '../../images/decode';
import { smallJpeg } from '../../images/small-jpeg';

/** The longer side, in pixels. */
const SIDE = 256;

/** A small upright JPEG of a picture in any format that Rung reads. */
export async function thumbnailOf(file: Blob, name: string): Promise<Buffer> {
  const jpeg = await withPicture(file, name, (source) => smallJpeg(source, SIDE), shortcutsToShow(SIDE));
  return Buffer.from(await jpeg.arrayBuffer());
}
