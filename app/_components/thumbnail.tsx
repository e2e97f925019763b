'use client';
import pLimit from 'p-limit';
import { useEffect, useRef, type ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import { readThumbnail, type PictureSource } from '@/lib/studio';

/** Thumbnails wait their turn, so that those which have scrolled past by then are never read. */
const TURNS = { stored: pLimit(8), decoded: pLimit(2) };

/** Decoration: whatever holds it gives the name. One that cannot be read stays an empty tile. */
export function Thumbnail({ of: source, className }: { of: PictureSource; className?: string }): ReactElement {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    let wanted = true;
    TURNS[typeof source === 'string' ? 'stored' : 'decoded'](async () => {
      const address = wanted && (await readThumbnail(source));
      if (address && wanted) image.current?.setAttribute('src', address);
    }).catch(() => undefined);
    return () => {
      wanted = false;
    };
  }, [source]);
  return (
    <img ref={image} alt="" decoding="async" draggable={false} className={classes('block bg-sunken', className)} />
  );
}
