'use client';
import { useState, type ReactElement } from 'react';
import { session, useProject } from '@/app/_state/studio';
import type { Metric } from '@/lib/ordinal';
import { kindOf, METRICS, namedInUnit, stepOf, type MetricKind } from '@/lib/ordinal/wording';
import { defaultMetric, setMetric, type Readiness } from '@/lib/studio';
import { NumberField } from '@/lib/ui/number-field';
import { Select } from '@/lib/ui/select';
import { CostEditor } from './cost-editor';
import { LossPlot } from './loss-plot';

function changeMetric(metric: Metric): void {
  session.set((contents) => setMetric(contents, metric));
}

export function MetricPicker({ counts, costs, ownCosts }: Readiness): ReactElement {
  const { levels, unit, settings } = useProject();
  const { metric } = settings;
  const step = stepOf({ levels, unit });
  const [chosen, setChosen] = useState<number>();
  const truth = chosen !== undefined && chosen < levels.length ? chosen : Math.floor((levels.length - 1) / 2);
  const kind = kindOf(metric);
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-4 md:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-3">
        <Select
          label="What matters most?"
          description={METRICS[kind].meaning}
          options={Object.entries(METRICS).map(([value, { goal }]) => ({ value: value as MetricKind, label: goal }))}
          value={kind}
          onChange={(next) => changeMetric(defaultMetric(next, levels.length))}
        />
        {typeof metric === 'object' && 'within' in metric && (
          <NumberField
            label={namedInUnit('Tolerance', step.unit)}
            className="w-40"
            minValue={0}
            step={step.size}
            value={metric.within * step.size}
            onChange={(distance) => changeMetric({ within: Math.round(distance / step.size) || 0 })}
          />
        )}
        {typeof metric === 'object' && 'costs' in metric && (
          <CostEditor
            levels={levels}
            step={step}
            costs={ownCosts ?? []}
            onChange={(next) => changeMetric({ costs: next })}
          />
        )}
      </div>
      {costs && (
        <div className="flex min-w-0 flex-col gap-1">
          <label className="text-xs text-muted">
            The cost of each answer (bars) and the loss (line) for a picture of{' '}
            <select
              className="max-w-32 cursor-pointer rounded bg-sunken p-1 font-semibold text-ink"
              value={truth}
              onChange={(event) => setChosen(Number(event.target.value))}
            >
              {levels.map(({ id, label }, level) => (
                <option key={id} value={level}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <LossPlot levels={levels} counts={counts} costs={costs} truth={truth} />
        </div>
      )}
    </div>
  );
}
