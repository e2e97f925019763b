'use client';
import { useState, type ReactElement } from 'react';
import { useWidth } from '@/lib/ui/use-size';
import type { Model } from '@/lib/ordinal';
import { groupBy, withoutEnding } from '@/lib/ordinal/basics';
import { guessText, placesOf } from '@/lib/ordinal/wording';
import { SaveCsv } from '../predictor/save-csv';
import { useSay } from '../words';
import { trackColour } from './track-colour';
import type { Moment } from './use-moments';
import { clockText } from './video-file';

const HEIGHT = 120;
/** The plot keeps the latest answers of each of this many slices of the video. */
const SLICES = 300;

interface TimelineProps {
  video: HTMLVideoElement;
  /** The video's. */
  name: string;
  model: Model;
  time: number;
  moments: readonly Moment[];
  onSeek: (time: number) => void;
}

/** The answers so far against the video's time, with a slider to go to any moment. */
export function Timeline({ video, name, model, time, moments, onSeek }: TimelineProps): ReactElement {
  const say = useSay();
  const [ref, width] = useWidth(560);
  const [dragged, setDragged] = useState<number>();
  // A browser's own recording states no length until it has been played through.
  const duration = Number.isFinite(video.duration) ? video.duration : Math.max(1, time, moments.at(-1)?.time ?? 0);
  const plotted = new Map(moments.map((moment) => [Math.floor((SLICES * moment.time) / duration), moment]));

  const { scale } = model;
  const now = video.ended ? duration : time;
  const { levels } = scale;
  const x = (at: number): number => 8 + ((width - 16) * at) / duration;
  const y = (score: number): number => HEIGHT * (1 - Math.min(1, Math.max(0, (score + 0.5) / levels.length)));
  const marks = [...plotted.values()].flatMap(({ time: at, result }) =>
    result.kind === 'predicted' ? result.predictions.map((each) => ({ time: at, each, ...placesOf(each, scale) })) : [],
  );
  const rising = marks.toSorted((a, b) => a.marker - b.marker);
  const lowest = rising.at(0)?.each;
  const highest = rising.at(-1)?.each;
  const span =
    lowest && highest
      ? say('overTime', { low: guessText(lowest, scale, say), high: guessText(highest, scale, say) })
      : say('noneOverTime');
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
        <svg role="img" aria-label={span} height={HEIGHT} className="w-full overflow-visible">
          {named.map(({ level }) => (
            <rect key={level} y={y(level)} width={width} height={1} className="fill-line" />
          ))}
          {[...groupBy(marks, ({ each }) => each.id)].map(([id, own]) => (
            <g key={id} style={{ stroke: trackColour(id) }}>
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
          aria-label={say('timeInVideo')}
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
        <p className="mb-2 flex justify-between gap-3">
          <span>{say('timelineHelp')}</span>
          <span className="shrink-0">{say('progress', { done: clockText(now), all: clockText(duration) })}</span>
        </p>
        <SaveCsv
          model={model}
          title={withoutEnding(name)}
          readings={() => moments.map(({ time: seconds, result }) => ({ file: name, seconds, result }))}
        />
      </div>
    </div>
  );
}
