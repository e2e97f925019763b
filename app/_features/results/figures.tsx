import type { ReactElement } from 'react';
import { Disclosure } from '@/app/_ui/disclosure';
import { Table } from '@/app/_ui/table';
import type { Evaluation, Figures as Numbers, Metric } from '@/lib/ordinal';
import { share } from '@/app/_ui/amounts';
import { kindOf, METRICS } from '../training/metrics';

const plain = (value: number): string => value.toFixed(2);

const ALL: readonly [string, Exclude<keyof Numbers, 'confusion'>, (value: number) => string][] = [
  ['Mean absolute error', 'mae', plain],
  ['Macro-averaged error', 'macroMae', plain],
  ['Root mean squared error', 'rmse', plain],
  ['Accuracy', 'accuracy', share],
  ['Within one level', 'withinOne', share],
  ['Quadratic weighted kappa', 'kappa', plain],
  ['Spearman correlation', 'spearman', plain],
];

function Figure({ name, value, lines }: { name: string; value: string; lines: string[] }): ReactElement {
  return (
    <div className="rounded-xl bg-sunken p-3.5">
      <dt className="text-sm font-semibold">{name}</dt>
      <dd className="font-display text-4xl/tight font-semibold tabular-nums">{value}</dd>
      {lines.map((text) => (
        <dd key={text} className="text-xs/5 text-muted tabular-nums">
          {text}
        </dd>
      ))}
    </div>
  );
}

/** Each figure with its 95% confidence interval, beside that of always answering the median. */
export function Figures({ evaluation, metric }: { evaluation: Evaluation; metric: Metric }): ReactElement {
  const { figures, confidence, baseline, intervals } = evaluation;
  const kind = kindOf(metric);
  const compared = (name: string, key: keyof Evaluation['confidence'], format: typeof plain): ReactElement => (
    <Figure
      name={name}
      value={format(figures[key])}
      lines={[
        `95% confidence: ${format(confidence[key].low)} to ${format(confidence[key].high)}`,
        `Always guessing the median: ${format(baseline[key])}`,
      ]}
    />
  );
  return (
    <>
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(13rem,1fr))] gap-3">
        {kind !== 'mae' && kind !== 'accuracy' && compared(METRICS[kind].figure, 'cost', plain)}
        {compared('Mean error, in levels', 'mae', plain)}
        {compared('Exactly right', 'accuracy', share)}
        <Figure
          name="Truth inside the interval"
          value={share(intervals.coverage)}
          lines={['The aim is 90%', `It spans ${intervals.width.toFixed(1)} levels on average`]}
        />
      </dl>
      <Disclosure title="All figures">
        <Table
          label="All figures"
          columns={['Figure', 'Model', 'Guessing the median']}
          rows={ALL.map(([name, key, format]) => [name, format(figures[key]), format(baseline[key])])}
        />
      </Disclosure>
    </>
  );
}
