/** The browser's own decoders, and a bitmap's pixels. */
import type { Pixels } from '../../images/decoders/channels';
import type { PictureHeader } from '../../images/headers/header';
import type { Decoded } from '../host';

/** A large photo is read a strip of this many pixels at a time, so it is never in memory twice. */
const STRIP_PIXELS = 4_000_000;

export interface DecodedBitmap extends Decoded {
  /** Unlike the rows, the bitmap keeps its transparency. */
  readonly bitmap: ImageBitmap;
}

let lastContext: OffscreenCanvasRenderingContext2D | null = null;

/** The frames of a video share one canvas, since a new one costs more than drawing on it. */
function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  if (lastContext?.canvas.width !== width || lastContext.canvas.height !== height)
    lastContext = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!lastContext) throw new Error(`The browser gave no canvas of ${width} × ${height} pixels`);
  return lastContext;
}

export function fromBitmap(bitmap: ImageBitmap): DecodedBitmap {
  const { width, height } = bitmap;
  const stripHeight = Math.max(1, Math.min(height, Math.floor(STRIP_PIXELS / width)));
  let top = -Infinity;
  let strip = new Uint8ClampedArray(0);
  return {
    width,
    height,
    bitmap,
    close: () => bitmap.close(),
    row(y) {
      if (y < top || y >= top + stripHeight) {
        const context = contextOf(width, stripHeight);
        top = y - (y % stripHeight);
        context.fillStyle = 'white';
        context.fillRect(0, 0, width, stripHeight);
        context.drawImage(bitmap, 0, -top);
        strip = context.getImageData(0, 0, width, stripHeight).data;
      }
      return strip.subarray(4 * width * (y - top), 4 * width * (y - top + 1));
    },
  };
}

export const decode: (file: Blob, header?: PictureHeader) => Promise<DecodedBitmap> = async (file) => {
  // It turns the picture upright by default. Chrome before 112 refuses the option that says so.
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error('it is damaged, or this browser lacks the format', { cause });
  });
  return fromBitmap(bitmap);
};

export async function fromPixels({ rgba, width, height }: Pixels): Promise<DecodedBitmap> {
  return fromBitmap(await createImageBitmap(new ImageData(rgba, width, height)));
}
