import type { ReactElement } from 'react';
import { signed } from './levels';
import type { Axis } from './plot';

interface MarkerProps {
  x: Axis;
  y: Axis;
  at: readonly [number, number];
}

/** A dot at a point. Past the vertical axis it is an arrow at the edge, with the true value. */
export function Marker({ x, y, at: [across, value] }: MarkerProps): ReactElement {
  const [low, high] = y.domain();
  const look = 'fill-marker stroke-ink stroke-2';
  if (value >= low && value <= high) return <circle cx={x(across)} cy={y(value)} r={7} className={look} />;
  const inward = value > high ? 1 : -1;
  const side = x(across) > (x.range()[0] + x.range()[1]) / 2 ? -1 : 1;
  return (
    <g transform={`translate(${x(across)} ${y(value > high ? high : low)})`}>
      <path d={`M0 0l8 ${14 * inward}h-16z`} strokeLinejoin="round" className={look} />
      <text
        x={14 * side}
        y={4 + 12 * inward}
        textAnchor={side > 0 ? 'start' : 'end'}
        paintOrder="stroke"
        className="fill-ink stroke-surface stroke-4 font-semibold"
      >
        {signed(value)}, off the axis
      </text>
    </g>
  );
}
