'use client';
import { useEffect, useRef, type ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import type { Box, Rule, Scale } from '@/lib/ordinal';
import { flaggedText, headline, intervalText } from '@/lib/ordinal/wording';
import type { ShownPrediction } from './picture-result';
import type { Shown } from './picture-view';
import { trackColour } from '../video/track-colour';
import { useSay } from '../words';

/** A crop's side in pixels, and how many times the face's width it shows. */
const SIDE = 96;
const AROUND_FACE = 1.5;

function Crop({ shown, box, mirrored }: { shown: Shown; box: Box; mirrored: boolean }): ReactElement {
  const { element, size } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = size;
  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    const zoom = SIDE / (AROUND_FACE * Math.max(box.width, box.height));
    const x = SIDE / 2 - zoom * (box.x + box.width / 2);
    const y = SIDE / 2 - zoom * (box.y + box.height / 2);
    pen?.clearRect(0, 0, SIDE, SIDE);
    pen?.drawImage(element, x, y, zoom * width, zoom * height);
  }, [element, width, height, box]);
  return (
    <canvas
      ref={canvas}
      width={SIDE}
      height={SIDE}
      className={classes('size-12 rounded-lg bg-sunken', mirrored && '-scale-x-100')}
    />
  );
}

interface FacePickerProps {
  label: string;
  predictions: readonly ShownPrediction[];
  scale: Scale;
  rule?: Rule;
  shown?: Shown;
  mirrored: boolean;
  /** Each shows the colour that it has on the timeline. */
  coloured: boolean;
  chosen: ShownPrediction;
  onChoose: (id: number) => void;
}

/** Every face with its prediction, from left to right. Choosing one puts it on the number line. */
export function FacePicker({
  label,
  predictions,
  scale,
  rule,
  shown,
  mirrored,
  coloured,
  chosen,
  onChoose,
}: FacePickerProps): ReactElement {
  const say = useSay();
  const across = ({ box }: ShownPrediction): number => (box ? (mirrored ? -1 : 1) * (box.x + box.width / 2) : 0);
  return (
    <div role="group" aria-label={label} className="-m-1 flex gap-1.5 overflow-x-auto p-1 @xl:flex-wrap">
      {predictions
        .toSorted((a, b) => across(a) - across(b))
        .map((prediction) => (
          <button
            key={prediction.id}
            type="button"
            aria-pressed={prediction === chosen}
            className="relative flex shrink-0 cursor-pointer flex-col items-center gap-0.5 rounded-xl border border-line p-1 text-xs font-semibold tabular-nums hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent-soft"
            onClick={() => onChoose(prediction.id)}
          >
            {shown && prediction.box && <Crop shown={shown} box={prediction.box} mirrored={mirrored} />}
            {coloured && (
              <span className="h-1.5 w-full rounded-full" style={{ background: trackColour(prediction.id) }} />
            )}
            {headline(prediction, scale, say) + flaggedText(rule, [prediction], say)}
            <span className="sr-only">, {say('likely', { interval: intervalText(prediction, scale, say) })}</span>
          </button>
        ))}
    </div>
  );
}
