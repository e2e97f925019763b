'use client';
import { useCallback, useLayoutEffect, useRef, useState, type PointerEvent, type ReactElement } from 'react';
import { areaOf, best, clamp, type Box } from '@/lib/ordinal/basics';
import { readPreview } from '@/lib/studio';
import { BlobImage } from '@/lib/ui/blob-image';
import { boxStyle } from '@/lib/ui/box-style';
import { classes } from '@/lib/ui/classes';
import { useLoaded } from '@/lib/ui/use-loaded';
import { between, cornersOf, holds, moved, type Point } from './dragging';

/** The longer side of the picture, in pixels. */
const SIDE = 2400;
/** On the screen, in pixels: a shorter drag is a tap, and a corner is caught from so far. */
const TAP = 6;
const REACH = { mouse: 10, finger: 22 };

export interface ShownBox {
  key: number;
  region: Box;
  label?: string;
  /** The model's, and not yet accepted. */
  isProposal?: boolean;
}

interface BoxStageProps {
  hash: string;
  name: string;
  boxes: readonly ShownBox[];
  chosen?: ShownBox;
  zoom: number;
  /** A drag scrolls the picture, and draws nothing. */
  isPanning: boolean;
  onChoose: (box?: ShownBox) => void;
  /** Without `former`, it is a new box. */
  onDraw: (region: Box, former?: ShownBox) => void;
}

interface Drag {
  start: Point;
  former?: ShownBox;
  regionAt: (point: Point) => Box;
  /** Once it is more than a tap. */
  region?: Box;
}

/** A picture with its boxes. A drag draws a new one, unless it starts on the chosen one or its corners. */
export function BoxStage({
  hash,
  name,
  boxes,
  chosen,
  zoom,
  isPanning,
  onChoose,
  onDraw,
}: BoxStageProps): ReactElement {
  const { value: preview, failure } = useLoaded(useCallback(() => readPreview(hash, SIDE), [hash]));
  const [drag, setDrag] = useState<Drag>();
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const middle = scroller.current?.querySelector('[aria-pressed=true]') ?? scroller.current?.firstElementChild;
    if (zoom > 1) middle?.scrollIntoView({ block: 'center', inline: 'center' });
  }, [zoom]);

  /** The pointer's place, and its distance in pixels from another. */
  function pointerOf({ currentTarget, clientX, clientY }: PointerEvent): [Point, (other: Point) => number] {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const point = { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
    return [point, ({ x, y }) => Math.hypot(width * (x - point.x), height * (y - point.y))];
  }
  function press(event: PointerEvent): void {
    // A second finger is the start of a pinch, and ends the first one's drag.
    if (!event.isPrimary || event.button !== 0) return setDrag(undefined);
    const [start, distanceTo] = pointerOf(event);
    const corners = chosen ? cornersOf(chosen.region) : [];
    const nearest = corners.length > 0 ? best(corners, distanceTo) : undefined;
    event.currentTarget.setPointerCapture(event.pointerId);
    if (nearest && distanceTo(nearest) < (event.pointerType === 'mouse' ? REACH.mouse : REACH.finger))
      setDrag({ start, former: chosen, regionAt: (point) => between(corners[3 - corners.indexOf(nearest)], point) });
    else if (chosen && holds(chosen.region, start))
      setDrag({
        start,
        former: chosen,
        regionAt: ({ x, y }) => moved(chosen.region, { x: x - start.x, y: y - start.y }),
      });
    else setDrag({ start, regionAt: (point) => between(start, point) });
  }
  function regionOf({ start, region, regionAt }: Drag, event: PointerEvent): Box | undefined {
    const [point, distanceTo] = pointerOf(event);
    return !isPanning && (region ?? distanceTo(start) > TAP) ? regionAt(point) : undefined;
  }
  function follow(event: PointerEvent): void {
    if (!drag) return;
    if (isPanning && event.pointerType === 'mouse') scroller.current?.scrollBy(-event.movementX, -event.movementY);
    else setDrag({ ...drag, region: regionOf(drag, event) });
  }
  function release(event: PointerEvent): void {
    setDrag(undefined);
    if (!drag) return;
    const { clientWidth, clientHeight } = event.currentTarget;
    const { former, start } = drag;
    const region = regionOf(drag, event);
    if (region)
      return void (Math.min(region.width * clientWidth, region.height * clientHeight) >= TAP && onDraw(region, former));
    const hit = boxes.filter((box) => holds(box.region, start));
    onChoose(hit.length > 0 ? best(hit, (box) => areaOf(box.region)) : undefined);
  }

  const ratio = preview ? preview.width / preview.height : 1;
  return (
    <div ref={scroller} className="@container-[size] relative flex min-h-32 flex-1 overflow-auto bg-stage">
      {failure && <p className="m-auto p-4 text-sm text-white">{failure}</p>}
      {preview && (
        <div
          role="group"
          aria-label={`Boxes on ${name}`}
          style={{ width: `calc(${zoom} * min(100cqw, ${ratio} * 100cqh))`, aspectRatio: ratio }}
          className={classes(
            'relative m-auto shrink-0 overflow-hidden select-none',
            isPanning ? 'cursor-grab' : 'cursor-crosshair touch-pinch-zoom',
          )}
          onPointerDown={press}
          onPointerMove={follow}
          onPointerUp={release}
          onPointerCancel={() => setDrag(undefined)}
        >
          <BlobImage blob={preview.blob} alt="" className="pointer-events-none absolute size-full" />
          {boxes.map((box, place) => {
            const { key, label, isProposal } = box;
            const isChosen = key === chosen?.key;
            return (
              <button
                key={key}
                type="button"
                aria-label={`${isProposal ? 'Proposed box' : 'Box'} ${place + 1}: ${label ?? 'no label'}`}
                aria-pressed={isChosen}
                style={boxStyle((key === drag?.former?.key && drag.region) || box.region)}
                className={classes(
                  'pointer-events-none absolute border-2 shadow-[0_0_0_1px_rgb(0_0_0/0.6)]',
                  isChosen ? 'z-10 border-marker' : 'border-white',
                  isProposal && 'border-dashed',
                )}
                onFocus={() => onChoose(box)}
              >
                <span
                  className={classes(
                    'absolute top-0 left-0 max-w-[max(100%,3rem)] truncate px-1 text-[11px]/4 font-semibold',
                    isChosen || !label ? 'bg-marker text-black' : 'bg-stage text-white',
                  )}
                >
                  {label}
                  {(isProposal ?? !label) && '?'}
                </span>
                {isChosen &&
                  cornersOf({ x: 0, y: 0, width: 100, height: 100 }).map(({ x, y }) => (
                    <span
                      key={`${x} ${y}`}
                      style={{ left: `${x}%`, top: `${y}%` }}
                      className="absolute size-2.5 -translate-1/2 rounded-full bg-marker ring-1 ring-black"
                    />
                  ))}
              </button>
            );
          })}
          {drag?.region && !drag.former && (
            <div style={boxStyle(drag.region)} className="absolute border-2 border-marker" />
          )}
        </div>
      )}
    </div>
  );
}
