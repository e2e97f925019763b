/** iPhone photos, for browsers that cannot read them. libheif applies the file's turns and crops itself. */
import type { Decoded, Libheif } from 'libheif-js/libheif-wasm/libheif-bundle.mjs';
import { checkPixels } from '../headers/header';
import type { Pixels } from './channels';

let library: Libheif | undefined;
/** WASM memory never shrinks, so pictures take turns in it. */
let queue: Promise<unknown> = Promise.resolve();

function copyOut({ width, height, stride, data }: Decoded['channels'][number]): Pixels {
  const rgba = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) rgba.set(data.subarray(y * stride, y * stride + 4 * width), 4 * y * width);
  return { width, height, rgba };
}

async function decodeNow(load: () => Libheif | Promise<Libheif>, blob: Blob, name: string): Promise<Pixels> {
  const heif = (library ??= await load());
  const file = new heif.HeifDecoder();
  const images = file.decode(new Uint8Array(await blob.arrayBuffer()));
  try {
    const image = images.length > 1 ? (images.find((one) => one.is_primary()) ?? images[0]) : images.at(0);
    if (!image) throw new Error('it holds no picture that can be read');
    checkPixels({ width: image.get_width(), height: image.get_height() }, name);
    const decoded = await heif.heif_js_decode_image2(
      image.handle,
      heif.heif_colorspace_RGB,
      heif.heif_chroma_interleaved_RGBA,
    );
    if (decoded.code) throw new Error(decoded.message);
    const pixels = copyOut(decoded.channels[0]);
    heif.heif_image_release(decoded.image);
    return pixels;
  } finally {
    for (const image of images) image.free();
    heif.heif_context_free(file.decoder);
  }
}

/** libheif is under the LGPL. Imported like this it stays a file of its own, which anyone can replace. */
export async function loadHeicDecoder(): Promise<(blob: Blob, name: string) => Promise<Pixels>> {
  const { default: load } = await import('libheif-js/libheif-wasm/libheif-bundle.mjs');
  return (blob, name) => {
    const pixels = queue.then(() => decodeNow(load, blob, name));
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
