'use client';
import { line } from 'd3-shape';
import { useState, type ReactElement } from 'react';
import { RadioCards } from '@/lib/ui/radio-cards';
import { Select } from '@/lib/ui/select';
import { costMatrix, levelOf, loss, naturalThresholds, temperature } from '@/lib/ordinal';
import { LABELS, SCORE_RANGE, signed } from './levels';
import { Marker } from './marker';
import { COUNTS, METRICS, type MetricName } from './metrics';
import { Plot, type Axis } from './plot';
import { Slider } from './slider';
import { Calculation } from './calculation';

const SCORES = Array.from({ length: 201 }, (_, index) => SCORE_RANGE[0] + index / 40);
const TAU = temperature(1);
const OPTIONS = (Object.keys(METRICS) as MetricName[]).map((value) => ({ value, ...METRICS[value] }));

export function LossDemo(): ReactElement {
  const [name, setName] = useState<MetricName>('mae');
  const [truth, setTruth] = useState(2);
  const [score, setScore] = useState(2.7);
  const costs = costMatrix(METRICS[name].metric, COUNTS);
  const lossAt = (s: number): number => loss(s, truth, costs, TAU);
  const answer = levelOf(score, LABELS.length);
  // The loss soon dwarfs the cost, so its far ends run off the plot.
  const top = 3.5 * Math.max(...costs[truth]);
  const visible = SCORES.filter((s) => lossAt(s) <= top);

  function draw(x: Axis, y: Axis): ReactElement {
    const stairs = costs[truth].map((cost, level) => `V${y(cost)}H${x(level + 0.5)}`).join('');
    return (
      <>
        <path d={`M${x(SCORE_RANGE[0])} ${y(0)}${stairs}V${y(0)}Z`} className="fill-edge/25 stroke-edge" />
        {naturalThresholds(LABELS.length).map((threshold) => (
          <line
            key={threshold}
            x1={x(threshold)}
            x2={x(threshold)}
            y1={y(0)}
            y2={y(top)}
            strokeDasharray="2 4"
            className="stroke-edge"
          />
        ))}
        <path d={line(x, (s: number) => y(lossAt(s)))(visible) ?? ''} className="fill-none stroke-accent stroke-3" />
        <Marker x={x} y={y} at={[score, lossAt(score)]} />
      </>
    );
  }

  return (
    <div className="card flex flex-col gap-6 p-3 sm:p-6">
      <RadioCards label="Metric" options={OPTIONS} value={name} onChange={setName} className="sm:[&>div]:grid-cols-3" />
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-[2fr_1fr] lg:gap-10">
        <Plot
          description={`The loss of ${METRICS[name].label} when the truth is ${LABELS[truth]}, as a curve above the steps of its cost.`}
          title="The loss (curve) and the cost (steps)"
          domain={SCORE_RANGE}
          range={[0, top]}
          xTicks={LABELS.map((_, level) => level)}
          draw={draw}
        >
          <Slider
            label="The score"
            marker
            domain={SCORE_RANGE}
            step={0.05}
            values={[score]}
            onChange={([s]) => setScore(s)}
          />
        </Plot>
        <div className="flex flex-col gap-2">
          <Select
            label="True level"
            options={LABELS.map((label, value) => ({ value, label: `${value}: ${label}` }))}
            value={truth}
            onChange={setTruth}
          />
          <Calculation
            label="Cost and loss"
            steps={[
              ['Answer', `${signed(score)} rounds to ${answer}: ${LABELS[answer]}`],
              ['Cost', `C(${truth}, ${answer}) = ${signed(costs[truth][answer])}`],
              [`Loss, at the temperature τ = ${TAU}`, `L(${signed(score)}, ${truth}) = ${signed(lossAt(score))}`],
            ]}
          />
          <p className="text-xs text-muted">
            Each threshold adds its step in cost times{' '}
            <span className="whitespace-nowrap">
              log₂(1 + e<sup>−m/τ</sup>)
            </span>
            , where m is how far the score lies on the truth’s side of it.
          </p>
        </div>
      </div>
    </div>
  );
}
