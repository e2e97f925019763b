'use client';
import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { ReactElement } from 'react';
import { useWidth } from '@/lib/ui/use-size';
import type { CurvePoint, Scale } from '@/lib/ordinal';
import { curveInUnit, errorText, namedInUnit } from '@/lib/ordinal/wording';

const HEIGHT = 150;
const LEFT = 36;
const SERIES = [
  { key: 'training', name: 'Pictures it learns from', stroke: 'stroke-edge', dashes: '4 3' },
  { key: 'validation', name: 'Pictures held back', stroke: 'stroke-accent', dashes: undefined },
] as const;

/** The mean error after each pass of fine-tuning. */
export function CurvePlot(props: { curve: readonly CurvePoint[]; scale: Scale }): ReactElement {
  const { curve, unit } = curveInUnit(props.curve, props.scale);
  const [ref, width] = useWidth(480);
  const last = curve[curve.length - 1];
  const worst = Math.max(0.1, ...curve.flatMap(({ training = 0, validation }) => [training, validation]));
  const x = scaleLinear([0, Math.max(4, last.epoch)], [LEFT, width - 8]);
  const y = scaleLinear([0, worst], [HEIGHT - 20, 8]).nice(3);
  return (
    <figure ref={ref} className="max-w-xl text-xs text-muted">
      <figcaption className="flex flex-wrap gap-x-4">
        <span className="font-semibold text-ink">{namedInUnit('Mean error', unit)}, after each pass</span>
        {SERIES.map(({ key, name, stroke, dashes }) => (
          <span key={key} className="flex items-center gap-1.5">
            <svg aria-hidden width={16} height={2}>
              <path d="M0 1h16" strokeWidth={2} strokeDasharray={dashes} className={stroke} />
            </svg>
            {name}
          </span>
        ))}
      </figcaption>
      <svg
        role="img"
        aria-label={`The error on held-back pictures went from ${errorText(curve[0].validation)} to ${errorText(last.validation, unit)} in ${last.epoch} passes.`}
        height={HEIGHT}
        className="w-full fill-muted tabular-nums"
      >
        {y.ticks(3).map((tick) => (
          <g key={tick}>
            <path d={`M${LEFT} ${y(tick)}H${width}`} className="stroke-line" />
            <text x={LEFT - 6} y={y(tick) + 4} textAnchor="end">
              {tick}
            </text>
          </g>
        ))}
        {x
          .ticks(5)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={HEIGHT - 4} textAnchor="middle">
              {tick}
            </text>
          ))}
        {SERIES.map(({ key, stroke, dashes }) => {
          const trace = line<CurvePoint>(
            (point) => x(point.epoch),
            (point) => y(point[key] ?? 0),
          );
          const path = trace.defined((point) => point[key] !== undefined)(curve) ?? '';
          return <path key={key} d={path} fill="none" strokeWidth={2} strokeDasharray={dashes} className={stroke} />;
        })}
        <circle cx={x(last.epoch)} cy={y(last.validation)} r={3.5} className="fill-accent" />
      </svg>
    </figure>
  );
}
