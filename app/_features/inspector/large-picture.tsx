'use client';
import { useCallback, type ReactElement, type ReactNode } from 'react';
import { BlobImage } from '@/lib/ui/blob-image';
import { Stage } from '@/lib/ui/stage';
import { readPreview, type ProjectPicture } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';

/** A stored picture, whole. The children lie over it. */
export function LargePicture({ picture, children }: { picture: ProjectPicture; children?: ReactNode }): ReactElement {
  const { hash, name } = picture;
  const { value, failure } = useLoaded(useCallback(() => readPreview(hash), [hash]));
  return (
    <Stage size={value} caption={failure}>
      {value && <BlobImage blob={value.blob} alt={name} className="size-full" />}
      {value && children}
    </Stage>
  );
}
