/** iPhone photos, for browsers that cannot read them. libheif applies the file's turns and crops itself. */
import type { Decoded, HeifImage, Libheif } from 'libheif-js/libheif-wasm/libheif-bundle.mjs';
import type { Size } from '../../math/types';
import { heifProfile } from '../headers/colours';
import { checkPixels } from '../headers/header';
import type { Pixels } from './channels';

/** The boxes that describe a file's pictures end within this many bytes. */
const HEAD = 131_072;
/** A `thmb` reference of 14 bytes: the preview's id, a count of 1, and the id of the picture that it shows. */
const PREVIEW_REFERENCE = '\0\0\0\x0ethmb';

type DecodeHeic = (blob: Blob, name: string, previewServes?: (size: Size) => boolean) => Promise<Pixels>;

let library: Libheif | undefined;
/** WASM memory never shrinks, so pictures take turns in it. */
let queue: Promise<unknown> = Promise.resolve();

function copyOut({ width, height, stride, data }: Decoded['channels'][number]): Pixels {
  const rgba = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) rgba.set(data.subarray(y * stride, y * stride + 4 * width), 4 * y * width);
  return { width, height, rgba };
}

/** libheif's JavaScript has no call that lists previews, but it opens one by its id. */
function previewOf(heif: Libheif, context: unknown, bytes: Uint8Array): HeifImage | undefined {
  const at = new TextDecoder('latin1').decode(bytes.subarray(0, HEAD)).indexOf(PREVIEW_REFERENCE);
  if (at < 0) return undefined;
  const handle = heif.heif_js_context_get_image_handle(context, 256 * bytes[at + 8] + bytes[at + 9]);
  return handle.code ? undefined : new heif.HeifImage(handle);
}

function sizeOf(image: HeifImage): Size {
  return { width: image.get_width(), height: image.get_height() };
}

/** A preview that an editor left behind when it cropped or turned the picture has another shape. */
function sameShape(one: Size, other: Size): boolean {
  return Math.abs(one.height - (one.width * other.height) / other.width) <= 2;
}

async function decodeNow(heif: Libheif, ...[blob, name, previewServes]: Parameters<DecodeHeic>): Promise<Pixels> {
  const file = new heif.HeifDecoder();
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const images = file.decode(bytes);
  const preview = previewServes && images.length === 1 ? previewOf(heif, file.decoder, bytes) : undefined;
  try {
    const image = images.length > 1 ? (images.find((one) => one.is_primary()) ?? images[0]) : images.at(0);
    if (!image) throw new Error('it holds no picture that can be read');
    const serves = preview && previewServes?.(sizeOf(preview)) && sameShape(sizeOf(preview), sizeOf(image));
    const chosen = serves ? preview : image;
    checkPixels(sizeOf(chosen), name);
    const decoded = await heif.heif_js_decode_image2(
      chosen.handle,
      heif.heif_colorspace_RGB,
      heif.heif_chroma_interleaved_RGBA,
    );
    if (decoded.code) throw new Error(decoded.message);
    const pixels = copyOut(decoded.channels[0]);
    heif.heif_image_release(decoded.image);
    return { ...pixels, profile: heifProfile(bytes.subarray(0, HEAD)) };
  } finally {
    for (const image of [preview, ...images]) image?.free();
    heif.heif_context_free(file.decoder);
  }
}

/** libheif is under the LGPL. Imported like this it stays a file of its own, which anyone can replace. */
export async function loadHeicDecoder(): Promise<DecodeHeic> {
  const { default: load } = await import('libheif-js/libheif-wasm/libheif-bundle.mjs');
  return (...request) => {
    const pixels = queue.then(async () => decodeNow((library ??= await load()), ...request));
    queue = pixels.then(
      () => undefined,
      (error: unknown) => {
        // After a trap the library's memory cannot be trusted, so the next picture gets a new one.
        if (error instanceof WebAssembly.RuntimeError) library = undefined;
      },
    );
    return pixels;
  };
}
