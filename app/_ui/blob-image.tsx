'use client';
import { useEffect, useRef, type ComponentProps, type ReactElement } from 'react';

interface BlobImageProps extends Omit<ComponentProps<'img'>, 'src' | 'ref'> {
  blob: Blob;
  alt: string;
}

/** An image from a blob, whose address lives as long as the element. */
export function BlobImage({ blob, ...props }: BlobImageProps): ReactElement {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(blob);
    image.current?.setAttribute('src', url);
    return () => URL.revokeObjectURL(url);
  }, [blob]);
  return <img ref={image} decoding="async" draggable={false} {...props} />;
}
