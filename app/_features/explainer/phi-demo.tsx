'use client';
import { line } from 'd3-shape';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { levelColour } from '@/lib/ui/level-colour';
import { levelOf, naturalThresholds, phi } from '@/lib/ordinal';
import { LABELS, SCORE_RANGE, signed } from './levels';
import { Marker } from './marker';
import { Plot, type Axis } from './plot';
import { Slider } from './slider';
import { Calculation } from './calculation';

const DOMAIN = [-2, 8] as const;
const STEP = 0.1;
const NATURAL = naturalThresholds(LABELS.length);
const UNEVEN = [-1, 0.2, 4.5, 6.8];

/** φ needs thresholds that rise strictly, so a thumb stops one step short of its neighbour. */
function keptApart(moved: number[], before: number[]): number[] {
  return moved.map((value, k) => {
    if (value === before[k]) return value;
    const low = (before[k - 1] ?? -Infinity) + STEP;
    const high = (before[k + 1] ?? Infinity) - STEP;
    return Number(Math.min(high, Math.max(low, value)).toFixed(1));
  });
}

export function PhiDemo(): ReactElement {
  const [thresholds, setThresholds] = useState(UNEVEN);
  const [score, setScore] = useState(3);
  const mapped = phi(thresholds, score);
  const passed = thresholds.filter((threshold) => score >= threshold).length;
  const level = levelOf(mapped, LABELS.length);
  const edges = [DOMAIN[0], ...thresholds, DOMAIN[1]];

  function draw(x: Axis, y: Axis): ReactElement {
    const left = x(DOMAIN[0]);
    const foot = y(SCORE_RANGE[0]);
    const guide = (from: number, to: number): string => `M${x(from)} ${foot}V${y(to)}H${left}`;
    const onAxis = mapped >= SCORE_RANGE[0] && mapped <= SCORE_RANGE[1];
    // Both ends have slope 1, so the line leaves the plot one unit past the outer thresholds.
    const bends = [Math.max(DOMAIN[0], thresholds[0] - 1), ...thresholds, Math.min(DOMAIN[1], edges[4] + 1)];
    return (
      <>
        {LABELS.map((label, k) => (
          <g key={label} fill={levelColour(k, LABELS.length)}>
            <path opacity={0.16} d={`${guide(edges[k + 1], k + 0.5)}V${y(k - 0.5)}H${x(edges[k])}V${foot}Z`} />
            <text x={left - 7} y={y(k) + 4} textAnchor="end" className="fill-ink font-medium">
              {label}
            </text>
          </g>
        ))}
        <path
          d={line(x, (s: number) => y(phi(thresholds, s)))(bends) ?? ''}
          className="fill-none stroke-accent stroke-3"
        />
        {thresholds.map((threshold, k) => (
          <circle key={k} cx={x(threshold)} cy={y(NATURAL[k])} r={5} className="fill-accent" />
        ))}
        <path
          d={onAxis ? guide(score, mapped) : `M${x(score)} ${foot}V${mapped > 0 ? y(SCORE_RANGE[1]) : foot}`}
          strokeDasharray="4 4"
          className="fill-none stroke-ink"
        />
        <Marker x={x} y={y} at={[score, mapped]} />
      </>
    );
  }

  return (
    <div className="card grid grid-cols-1 gap-6 p-3 sm:p-6 lg:grid-cols-[2fr_1fr] lg:gap-10">
      <Plot
        description={`The graph of φ, which takes ${thresholds.join(', ')} to ${NATURAL.join(', ')}.`}
        title="φ(s), with the natural thresholds"
        domain={DOMAIN}
        range={SCORE_RANGE}
        yTicks={NATURAL}
        draw={draw}
      >
        <Slider
          label="Your thresholds"
          thumbs={thresholds.map((_, k) => `Between ${LABELS[k]} and ${LABELS[k + 1]}`)}
          domain={DOMAIN}
          step={STEP}
          values={thresholds}
          onChange={(moved) => setThresholds(keptApart(moved, thresholds))}
        />
        <Slider
          label="The raw score s"
          marker
          domain={DOMAIN}
          step={STEP}
          values={[score]}
          onChange={([s]) => setScore(s)}
        />
      </Plot>
      <div className="flex flex-col justify-between gap-3">
        <Calculation
          label="Both ways to the answer"
          steps={[
            ['Your thresholds', thresholds.map((threshold) => signed(threshold, 1)).join(', ')],
            ['By your thresholds', `s = ${signed(score, 1)} has passed ${passed} of them: ${LABELS[passed]}`],
            ['Through φ', `φ(${signed(score, 1)}) = ${signed(mapped)}`],
            ['By rounding', `The nearest level is ${level}: ${LABELS[level]}`],
          ]}
        />
        <div className="flex flex-wrap gap-2">
          <Button onPress={() => setThresholds(NATURAL)}>Make them natural</Button>
          <Button onPress={() => setThresholds(UNEVEN)}>Make them uneven</Button>
        </div>
      </div>
    </div>
  );
}
