/** A picture file to upright pixels. It needs no DOM, so it runs in workers. */
import { RungError } from '../core/errors';
import { readPictureHeader } from '../formats/picture-header';

/** The caller closes the bitmap. Transparency is kept. */
export async function decodePicture(blob: Blob, name: string): Promise<ImageBitmap> {
  const { format } = await readPictureHeader(blob, name);
  try {
    return await createImageBitmap(blob, { imageOrientation: 'from-image' });
  } catch (cause) {
    const message = `${name} is a damaged ${format.toUpperCase()} file, or of a kind that this browser cannot read.`;
    throw new RungError('bad-input', `${message} Save it again as JPEG or PNG.`, { cause });
  }
}
