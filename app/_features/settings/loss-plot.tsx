'use client';
import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { useId, type ReactElement } from 'react';
import { useWidth } from '@/lib/ui/use-size';
import { loss, temperature, type Level } from '@/lib/ordinal';
import { spreadOf } from '@/lib/studio';

const HEIGHT = 132;
const FOOT = HEIGHT - 20;
const POINTS = 160;

interface LossPlotProps {
  levels: readonly Level[];
  counts: readonly number[];
  costs: readonly (readonly number[])[];
  truth: number;
}

/** For a picture of one level: the cost of each answer as steps, and over them the loss that training descends. */
export function LossPlot({ levels, counts, costs, truth }: LossPlotProps): ReactElement {
  const [ref, width] = useWidth(420);
  const clip = useId();
  const tau = temperature(spreadOf(counts));
  const x = scaleLinear([-0.5, levels.length - 0.5], [0, width]);
  const y = scaleLinear([0, 2.2 * (Math.max(...costs[truth]) || 1)], [FOOT, 0]);
  const cell = width / levels.length;
  const stride = Math.ceil(44 / cell);
  const curve = Array.from({ length: POINTS + 1 }, (_, i): [number, number] => {
    const at = (i * width) / POINTS;
    return [at, y(loss(x.invert(at), truth, costs, tau))];
  });
  const letters = Math.floor((cell * stride) / 7);
  return (
    <div ref={ref}>
      <svg
        role="img"
        aria-label={`The loss at each score for a picture of ${levels[truth].label}. It lies above the cost of every answer.`}
        height={HEIGHT}
        className="w-full text-[11px]"
        textAnchor="middle"
      >
        <clipPath id={clip}>
          <rect width={width} height={FOOT + 2} />
        </clipPath>
        {costs[truth].map((cost, level) => (
          <rect
            key={level}
            x={x(level - 0.5)}
            y={y(cost)}
            width={cell * 0.97}
            height={FOOT - y(cost)}
            className="fill-line"
          />
        ))}
        <path d={`M0 ${FOOT}H${width}`} className="stroke-edge" />
        <path d={line()(curve) ?? ''} clipPath={`url(#${clip})`} className="fill-none stroke-accent stroke-2" />
        {levels.map(
          ({ label }, level) =>
            (level - truth) % stride === 0 && (
              <text
                key={level}
                x={x(level)}
                y={HEIGHT - 5}
                className={level === truth ? 'fill-ink font-bold' : 'fill-muted'}
              >
                {label.length > letters ? `${label.slice(0, letters - 1)}…` : label}
              </text>
            ),
        )}
      </svg>
    </div>
  );
}
