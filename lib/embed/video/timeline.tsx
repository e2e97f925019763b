'use client';
import { useState, type ReactElement } from 'react';
import { useWidth } from '@/lib/ui/use-size';
import type { Prediction, Scale } from '@/lib/ordinal';
import { groupBy } from '@/lib/ordinal/basics';
import { guessText, placesOf } from '@/lib/ordinal/wording';
import { clockText } from './video-file';

const HEIGHT = 120;
/** The plot keeps the latest answers of each of this many slices of the video. */
const SLICES = 300;
/** From one face's colour to the next: the golden angle, so that none comes round again. */
const HUE_STEP = 137.5;

interface Moment {
  time: number;
  predictions: readonly (Prediction & { id: number })[];
}

interface TimelineProps extends Moment {
  video: HTMLVideoElement;
  scale: Scale;
  onSeek: (time: number) => void;
}

/** The answers so far against the video's time, with a slider to go to any moment. */
export function Timeline({ video, scale, time, predictions, onSeek }: TimelineProps): ReactElement {
  const [ref, width] = useWidth(560);
  const [seen, setSeen] = useState<{ latest?: Moment['predictions']; moments: Moment[] }>({ moments: [] });
  const [dragged, setDragged] = useState<number>();
  // A browser's own recording states no length until it has been played through.
  const duration = Number.isFinite(video.duration)
    ? video.duration
    : Math.max(1, time, ...seen.moments.map((each) => each.time));
  if (seen.latest !== predictions) {
    const slice = (at: number): number => Math.floor((SLICES * at) / duration);
    const others = seen.moments.filter((each) => slice(each.time) !== slice(time));
    setSeen({ latest: predictions, moments: [...others, { time, predictions }] });
  }

  const now = video.ended ? duration : time;
  const { levels } = scale;
  const x = (at: number): number => 8 + ((width - 16) * at) / duration;
  const y = (score: number): number => HEIGHT * (1 - Math.min(1, Math.max(0, (score + 0.5) / levels.length)));
  const marks = seen.moments.flatMap((moment) =>
    moment.predictions.map((each) => ({ time: moment.time, each, ...placesOf(each, scale) })),
  );
  const rising = marks.toSorted((a, b) => a.marker - b.marker);
  const lowest = rising.at(0)?.each;
  const highest = rising.at(-1)?.each;
  const span = lowest && highest ? `from ${guessText(lowest, scale)} to ${guessText(highest, scale)}` : 'none yet';
  const named = levels.flatMap(({ label }, level) =>
    level % Math.ceil(levels.length / 7) === 0 ? [{ label, level }] : [],
  );
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 text-xs text-muted tabular-nums">
      <div aria-hidden className="grid max-w-20 items-start text-right">
        {named.map(({ label, level }) => (
          <span key={level} style={{ marginTop: y(level) - 8 }} className="col-1 row-1 truncate">
            {label}
          </span>
        ))}
      </div>
      <div ref={ref}>
        <svg role="img" aria-label={`Answers over time: ${span}`} height={HEIGHT} className="w-full overflow-visible">
          {named.map(({ level }) => (
            <rect key={level} y={y(level)} width={width} height={1} className="fill-line" />
          ))}
          {[...groupBy(marks, ({ each }) => each.id)].map(([id, own], place) => (
            <g
              key={id}
              className="stroke-accent"
              style={place > 0 ? { stroke: `oklch(0.66 0.15 ${170 + HUE_STEP * place})` } : undefined}
            >
              <path
                d={own.map((mark) => `M${x(mark.time)} ${y(mark.from)}V${y(mark.to)}`).join('')}
                className="stroke-4 opacity-20"
              />
              <path
                d={own.map((mark) => `M${x(mark.time)} ${y(mark.marker)}h0`).join('')}
                strokeLinecap="round"
                className="stroke-5"
              />
            </g>
          ))}
          <rect x={x(now) - 1} width={2} height={HEIGHT} className="fill-marker" />
        </svg>
        <input
          type="range"
          aria-label="Time in the video"
          aria-valuetext={clockText(now)}
          max={duration}
          step="any"
          value={dragged ?? now}
          className="h-6 w-full accent-accent"
          onChange={({ currentTarget: { valueAsNumber } }) => {
            setDragged(valueAsNumber);
            onSeek(valueAsNumber);
          }}
          onPointerUp={() => setDragged(undefined)}
          onKeyUp={() => setDragged(undefined)}
        />
        <p className="flex justify-between gap-3">
          <span>Dots are answers, and bars their intervals.</span>
          <span className="shrink-0">
            {clockText(now)} of {clockText(duration)}
          </span>
        </p>
      </div>
    </div>
  );
}
