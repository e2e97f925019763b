import { transfer } from 'comlink';
import type { Picture } from '../api';
import { messageOf, RungError } from '../core/errors';
import type { Parcel } from './worker';

/** A file goes to the worker as it is. Anything else is copied to a bitmap, so the caller's own stays usable. */
export async function parcelOf(picture: Picture): Promise<Parcel> {
  if (picture instanceof Blob) return { name: picture instanceof File ? picture.name : 'the picture', picture };
  try {
    if (typeof HTMLImageElement !== 'undefined' && picture instanceof HTMLImageElement && !picture.complete)
      await picture.decode();
    const bitmap = await createImageBitmap(picture);
    return transfer({ name: 'the picture', picture: bitmap }, [bitmap]);
  } catch (error) {
    const way = 'Give a file, or an image, canvas or video that has loaded';
    throw new RungError('bad-input', `The picture cannot be read: ${messageOf(error)} ${way}.`);
  }
}
