import { shortcutsToShow, withPicture } from '../../images/decode';
import { resize } from '../../images/raster';
import type { Source } from '../../images/source';
import { loadSharp } from './package';

/** The longer side, in pixels. */
const SIDE = 256;

/** A small upright JPEG of a picture in any format that Rung reads. */
export function thumbnailOf(file: Blob, name: string): Promise<Buffer> {
  const shrink = (source: Source): Promise<Buffer> => {
    const factor = Math.min(1, SIDE / Math.max(source.width, source.height));
    const [width, height] = [source.width, source.height].map((length) => Math.ceil(length * factor));
    const { data } = resize(source, { x: 0, y: 0, width: source.width, height: source.height }, { width, height });
    return loadSharp()(data, { raw: { width, height, channels: 3 } })
      .jpeg()
      .toBuffer();
  };
  return withPicture(file, name, shrink, shortcutsToShow(SIDE));
}
