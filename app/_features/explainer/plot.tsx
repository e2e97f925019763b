'use client';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import type { ReactElement, ReactNode } from 'react';
import { useWidth } from '@/lib/ui/use-size';
import { signed } from './levels';

const MARGIN = { left: 52, right: 12, top: 24, bottom: 22 };
const HEIGHT = 320;

export type Axis = ScaleLinear<number, number>;

interface PlotProps {
  description: string;
  /** The name of the vertical axis. */
  title: string;
  domain: readonly [number, number];
  range: readonly [number, number];
  xTicks?: number[];
  yTicks?: number[];
  draw: (x: Axis, y: Axis) => ReactNode;
  /** Sliders, which line up with the horizontal axis. */
  children: ReactNode;
}

export function Plot({ description, title, domain, range, xTicks, yTicks, draw, children }: PlotProps): ReactElement {
  const [ref, width] = useWidth(676);
  const x = scaleLinear(domain, [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear(range, [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const text = (tick: number): string => signed(tick, Number.isInteger(tick) ? 0 : 1);
  return (
    <div ref={ref} className="min-w-0">
      <svg role="img" aria-label={description} height={HEIGHT} className="w-full text-xs tabular-nums">
        <text x={MARGIN.left} y={13} className="fill-muted">
          {title}
        </text>
        {(yTicks ?? y.ticks(5)).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line x1={x(domain[0])} x2={x(domain[1])} className="stroke-line" />
            <text x={MARGIN.left - 7} y={4} textAnchor="end" className="fill-muted">
              {text(tick)}
            </text>
          </g>
        ))}
        {(xTicks ?? x.ticks(8)).map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 5} textAnchor="middle" className="fill-muted">
            {text(tick)}
          </text>
        ))}
        {draw(x, y)}
      </svg>
      <div className="flex flex-col gap-1" style={{ paddingLeft: MARGIN.left, paddingRight: MARGIN.right }}>
        {children}
      </div>
    </div>
  );
}
