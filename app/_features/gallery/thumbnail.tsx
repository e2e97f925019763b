'use client';
import { useEffect, useRef, type ReactElement } from 'react';
import { classes } from '@/app/_ui/classes';
import { readThumbnail } from '@/lib/ordinal/projects';

/** Decoration: whatever holds it gives the name. One that cannot be read stays an empty tile. */
export function Thumbnail({ hash, className }: { hash: string; className?: string }): ReactElement {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    let [wanted, url] = [true, ''];
    readThumbnail(hash).then(
      (blob) => wanted && image.current?.setAttribute('src', (url = URL.createObjectURL(blob))),
      () => undefined,
    );
    return () => {
      wanted = false;
      if (url) URL.revokeObjectURL(url);
    };
  }, [hash]);
  return (
    <img ref={image} alt="" decoding="async" draggable={false} className={classes('block bg-sunken', className)} />
  );
}
