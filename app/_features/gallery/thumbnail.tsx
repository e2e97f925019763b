'use client';
import pLimit from 'p-limit';
import { useEffect, useRef, type ReactElement } from 'react';
import { classes } from '@/app/_ui/classes';
import { readThumbnail } from '@/lib/studio';

/** Thumbnails wait their turn, so that those which have scrolled past by then are never read. */
const inTurn = pLimit(8);

/** Decoration: whatever holds it gives the name. One that cannot be read stays an empty tile. */
export function Thumbnail({ hash, className }: { hash: string; className?: string }): ReactElement {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    let wanted = true;
    inTurn(async () => {
      const address = wanted && (await readThumbnail(hash));
      if (address && wanted) image.current?.setAttribute('src', address);
    }).catch(() => undefined);
    return () => {
      wanted = false;
    };
  }, [hash]);
  return (
    <img ref={image} alt="" decoding="async" draggable={false} className={classes('block bg-sunken', className)} />
  );
}
