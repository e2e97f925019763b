import type { ReactElement } from 'react';
import { Disclosure } from '@/app/_ui/disclosure';
import { Table } from '@/app/_ui/table';
import { summarize, type Evaluation, type Metric, type Report, type Scale } from '@/lib/ordinal';
import { allFigures, mainFigures, type ShownFigure } from '@/lib/ordinal/wording';

function Figure({ name, value, details }: ShownFigure): ReactElement {
  return (
    <div className="rounded-xl bg-sunken p-3.5">
      <dt className="text-sm font-semibold wrap-anywhere">{name}</dt>
      <dd className="font-display text-4xl/tight font-semibold tabular-nums">{value}</dd>
      {details.map((text) => (
        <dd key={text} className="text-xs/5 wrap-anywhere text-muted tabular-nums">
          {text}
        </dd>
      ))}
    </div>
  );
}

interface FiguresProps {
  evaluation: Evaluation & Partial<Pick<Report, 'method'>>;
  metric: Metric;
  scale: Scale;
}

/** One sentence, and then each figure with its 95% confidence interval, beside that of always answering the median. */
export function Figures({ evaluation, metric, scale }: FiguresProps): ReactElement {
  const mark = evaluation.method === 'optimistic' ? ' (optimistic)' : '';
  return (
    <>
      <p data-testid="headline" className="font-display text-xl font-semibold wrap-anywhere">
        {summarize(evaluation, scale)}
      </p>
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(13rem,1fr))] gap-3">
        {mainFigures(evaluation, metric, scale).map((figure) => (
          <Figure key={figure.name} {...figure} name={figure.name + mark} />
        ))}
      </dl>
      <Disclosure title="All figures">
        <Table
          label="All figures"
          columns={['Figure', `Model${mark}`, 'Guessing the median']}
          rows={allFigures(evaluation, scale)}
        />
      </Disclosure>
    </>
  );
}
