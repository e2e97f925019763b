'use client';
import { scaleLinear } from 'd3-scale';
import { curveStepAfter, line } from 'd3-shape';
import type { PointerEvent, ReactElement } from 'react';
import type { Rule } from '@/lib/ordinal';
import { clamp } from '@/lib/ordinal/basics';
import { fineShare, share } from '@/lib/ordinal/wording';
import { useWidth } from '@/lib/ui/use-size';

const HEIGHT = 190;
const LEFT = 40;
/** The curve ends at this miss rate, unless the rule's is higher. */
const MOST_MISS = 0.4;
const STEP = 0.005;

interface RuleCurveProps {
  rules: readonly Rule[];
  rule: Rule;
  onChange: (maxMiss: number) => void;
}

/** The false alarms that each promise costs. The cut is dragged along it, or moved by the arrow keys. */
export function RuleCurve({ rules, rule, onChange }: RuleCurveProps): ReactElement {
  const [ref, width] = useWidth(480);
  const least = Math.ceil(rules[0].maxMiss / STEP - 1e-9) * STEP;
  const most = Math.max(MOST_MISS, least + 0.1, rule.maxMiss);
  const x = scaleLinear([0, most], [LEFT, width - 14]);
  const y = scaleLinear([0, Math.max(0.05, rules[0].falseAlarmRate)], [HEIGHT - 36, 12]).nice(4);
  const shown = rules.filter(({ maxMiss }) => maxMiss <= most);
  const trace = line<Rule>(
    ({ maxMiss }) => x(maxMiss),
    ({ falseAlarmRate }) => y(falseAlarmRate),
  ).curve(curveStepAfter);
  const move = (maxMiss: number): void =>
    onChange(Number(clamp(Math.round(maxMiss / STEP) * STEP, least, most).toFixed(3)));
  function follow({ currentTarget, clientX, pointerId }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId))
      move(x.invert(clientX - currentTarget.getBoundingClientRect().left));
  }
  return (
    <figure ref={ref} className="max-w-2xl text-xs text-muted">
      <figcaption className="font-semibold text-ink">
        False alarms, by the misses that you allow. Drag the cut.
      </figcaption>
      <svg
        role="slider"
        tabIndex={0}
        aria-label="The cut"
        aria-valuemin={least}
        aria-valuemax={most}
        aria-valuenow={rule.maxMiss}
        aria-valuetext={`At most ${fineShare(rule.maxMiss)} missed, and ${share(rule.falseAlarmRate)} false alarms`}
        height={HEIGHT}
        className="w-full cursor-ew-resize touch-pan-y rounded-lg fill-muted tabular-nums select-none"
        onPointerDown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), follow(event))}
        onPointerMove={follow}
        onKeyDown={(event) => {
          const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
          if (!way) return;
          event.preventDefault();
          move(rule.maxMiss + way * STEP);
        }}
      >
        {y.ticks(4).map((tick) => (
          <g key={tick}>
            <path d={`M${LEFT} ${y(tick)}H${width}`} className="stroke-line" />
            <text x={LEFT - 6} y={y(tick) + 4} textAnchor="end">
              {fineShare(tick)}
            </text>
          </g>
        ))}
        {x.ticks(4).map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 20} textAnchor="middle">
            {share(tick)}
          </text>
        ))}
        <text x={(LEFT + width) / 2} y={HEIGHT - 4} textAnchor="middle">
          Missed, at most
        </text>
        <path d={`${trace(shown)}H${x(most)}`} fill="none" strokeWidth={2} className="stroke-accent" />
        <path d={`M${x(rule.maxMiss)} 4V${y(0)}`} strokeDasharray="3 3" className="stroke-edge" />
        <circle
          cx={x(rule.maxMiss)}
          cy={y(rule.falseAlarmRate)}
          r={9}
          strokeWidth={3}
          className="fill-accent stroke-surface"
        />
      </svg>
    </figure>
  );
}
