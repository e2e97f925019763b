'use client';
import type { ComponentProps, ReactElement } from 'react';
import { useBlobSource } from './use-blob-source';

interface BlobImageProps extends Omit<ComponentProps<'img'>, 'src' | 'ref'> {
  blob: Blob;
  alt: string;
}

export function BlobImage({ blob, ...props }: BlobImageProps): ReactElement {
  const image = useBlobSource<HTMLImageElement>(blob);
  return <img ref={image} decoding="async" draggable={false} {...props} />;
}
