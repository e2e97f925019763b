'use client';
import { useCallback, useRef, useState, type PointerEvent, type ReactElement } from 'react';
import { BlobImage } from '@/lib/ui/blob-image';
import { classes } from '@/lib/ui/classes';
import { useLoaded } from '@/lib/ui/use-loaded';
import { readPreview, type PictureSource } from '@/lib/studio';

/** The longer side in pixels. Some phones refuse a larger canvas than the zoomed one. */
const SIDES = { whole: 1600, zoomed: 4096 };

/** The picture's own pixels, and at least twice the size of the box. It opens on its middle. */
function Zoomed({ source, name }: { source: PictureSource; name: string }): ReactElement | null {
  const { value } = useLoaded(useCallback(() => readPreview(source, SIDES.zoomed), [source]));
  const last = useRef({ x: 0, y: 0 });
  const centre = useCallback((box: HTMLDivElement | null) => {
    box?.scrollTo((box.scrollWidth - box.clientWidth) / 2, (box.scrollHeight - box.clientHeight) / 2);
  }, []);
  if (!value) return null;
  function drag({ currentTarget, pointerType, buttons, clientX: x, clientY: y }: PointerEvent): void {
    if (pointerType === 'mouse' && buttons === 1) currentTarget.scrollBy(last.current.x - x, last.current.y - y);
    last.current = { x, y };
  }
  const ratio = value.width / value.height;
  return (
    <div
      ref={centre}
      role="group"
      aria-label={`${name}, zoomed in`}
      tabIndex={0}
      data-own-arrows
      className="absolute inset-0 flex cursor-grab overflow-auto bg-stage -outline-offset-2"
      onPointerMove={drag}
    >
      <BlobImage
        blob={value.blob}
        alt=""
        className="m-auto max-w-none shrink-0"
        style={{
          width: `max(${value.width / devicePixelRatio}px, min(200cqw, ${200 * ratio}cqh))`,
          aspectRatio: ratio,
        }}
      />
    </div>
  );
}

interface PhotoProps {
  source: PictureSource;
  name: string;
  /** It is decoded all the same, so that it can show at once. */
  hidden?: boolean;
  zoomed?: boolean;
  /** Told once it can be seen. */
  onReady?: () => void;
}

/** A picture that fills its positioned parent. */
export function Photo({ source, name, hidden, zoomed, onReady }: PhotoProps): ReactElement {
  const { value, failure } = useLoaded(useCallback(() => readPreview(source, SIDES.whole), [source]));
  const [ready, setReady] = useState(false);
  function show(): void {
    setReady(true);
    onReady?.();
  }
  return (
    <div
      aria-hidden={hidden}
      aria-busy={!ready && !failure}
      className={classes('absolute inset-0 grid place-items-center [container-type:size]', hidden && 'invisible')}
    >
      {value && (
        <BlobImage
          blob={value.blob}
          alt={name}
          decoding="sync"
          className="absolute inset-0 size-full object-contain"
          onLoad={show}
        />
      )}
      {failure && <p className="px-6 text-center text-sm text-white/80">{failure}</p>}
      {zoomed && !hidden && <Zoomed source={source} name={name} />}
    </div>
  );
}
