'use client';
import type { ReactElement } from 'react';
import { axisLabels } from '@/lib/ui/axis-labels';
import { classes } from '@/lib/ui/classes';
import { useWidth } from '@/lib/ui/use-size';
import { naturalThresholds, type Prediction, type Scale } from '@/lib/ordinal';
import { numberLineText, percent, placesOf } from '@/lib/ordinal/wording';
import { useSay } from '../words';

/** Heights from the top, in pixels. */
const BARS_TOP = 18;
const BARS_FOOT = 70;
const AXIS = 86;
const HEIGHT = 100;
const LETTER_WIDTH = 6;

/** The scale as a ruler: a bar for each level's probability, a tick at each natural threshold, and the answer's marker. */
export function NumberLine({ scale, prediction }: { scale: Scale; prediction?: Prediction }): ReactElement {
  const say = useSay();
  const [ref, width] = useWidth(640);
  const count = scale.levels.length;
  const cell = width / count;
  const x = (score: number): number => (score + 0.5) * cell;
  const gap = Math.min(6, cell * 0.14);
  const longest = Math.max(...scale.levels.map(({ label }) => label.length));
  const labelWidth = Math.min(longest, 8) * LETTER_WIDTH + (count > 12 ? 14 : 0);
  const { stride, named } = axisLabels(scale.levels, cell, labelWidth);
  const tickStride = Math.ceil(4 / cell);
  const peak = Math.max(...(prediction?.probabilities ?? [1]));
  const places = prediction && placesOf(prediction, scale);
  const inside = (level: number): boolean =>
    places !== undefined && level + 0.5 > places.from && level - 0.5 < places.to;

  return (
    <div
      ref={ref}
      role="img"
      aria-label={prediction ? numberLineText(prediction, scale, say) : say('emptyNumberLine', { count })}
      className="text-[11px] text-muted tabular-nums @md:text-xs"
    >
      <svg height={HEIGHT} className="w-full overflow-hidden" textAnchor="middle">
        {scale.levels.map((_, level) => {
          const probability = prediction?.probabilities[level] ?? 0;
          const height = Math.max(2, ((BARS_FOOT - BARS_TOP) * probability) / peak);
          return (
            <g key={level}>
              <rect
                x={x(level - 0.5) + gap / 2}
                y={BARS_FOOT - height}
                width={cell - gap}
                height={height}
                rx={Math.min(4, cell / 4)}
                className={level === prediction?.level ? 'fill-accent' : inside(level) ? 'fill-accent/45' : 'fill-line'}
              />
              {cell >= 28 && probability >= 0.005 && (
                <text x={x(level)} y={BARS_FOOT - height - 5} className="fill-muted">
                  {percent(probability)}
                </text>
              )}
            </g>
          );
        })}
        <rect y={AXIS - 1} width={width} height={2} className="fill-line" />
        {places && (
          <rect
            x={x(places.from)}
            y={AXIS - 4}
            width={cell * (places.to - places.from)}
            height={8}
            rx={4}
            className="fill-accent/45"
          />
        )}
        {naturalThresholds(count)
          .filter((_, k) => k % tickStride === 0)
          .map((threshold) => (
            <rect key={threshold} x={x(threshold) - 0.5} y={AXIS - 7} width={1} height={14} className="fill-edge" />
          ))}
        {places && (
          <circle
            r={8}
            cy={AXIS}
            style={{ translate: `${Math.min(width - 9, Math.max(9, x(places.marker)))}px` }}
            className="fill-marker stroke-ink stroke-2 transition-[translate] duration-150"
          />
        )}
      </svg>
      <div
        className={classes(
          'flex overflow-hidden normal-nums',
          count <= 12 && cell < 40 && 'text-[10px] tracking-tight',
        )}
      >
        {scale.levels.map(({ label }, level) => (
          <div key={level} className="flex min-w-0 flex-1 justify-center">
            {named(level) && (
              <span
                title={label}
                style={{ width: cell * stride }}
                className={classes(
                  'line-clamp-2 shrink-0 text-center wrap-anywhere',
                  level === prediction?.level ? 'font-bold text-ink' : 'font-medium',
                )}
              >
                {label}
              </span>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
