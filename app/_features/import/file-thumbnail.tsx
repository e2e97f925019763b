'use client';
import { useCallback, type ReactElement } from 'react';
import { BlobImage } from '@/app/_ui/blob-image';
import { makeThumbnail } from '@/lib/studio';
import { useLoaded } from '@/app/_ui/use-loaded';

/** A thumbnail of a picture that is not in the project. It is decoration, beside the picture's name. */
export function FileThumbnail({ image }: { image: Blob }): ReactElement {
  const { value } = useLoaded(useCallback(() => makeThumbnail(image, 'The picture'), [image]));
  return (
    <span className="block size-10 shrink-0 overflow-hidden rounded-md bg-sunken">
      {value && <BlobImage blob={value} alt="" className="size-full object-cover" />}
    </span>
  );
}
