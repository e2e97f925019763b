import type { ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import { Table } from '@/lib/ui/table';
import { summarize, type Evaluation, type Metric, type Report, type Scale } from '@/lib/ordinal';
import { allFigures, mainFigures, type ShownFigure } from '@/lib/ordinal/wording';

function Figure({ name, value, details }: ShownFigure): ReactElement {
  return (
    <div className="grid grid-cols-[1fr_auto] content-start gap-x-3 rounded-xl border border-line px-3.5 py-3">
      <dt className="self-end text-sm/7 font-semibold wrap-anywhere">{name}</dt>
      <dd className="font-display text-2xl/7 font-semibold tabular-nums">{value}</dd>
      {details.map((text) => (
        <dd key={text} className="col-span-2 text-xs/5 wrap-anywhere text-muted tabular-nums">
          {text}
        </dd>
      ))}
    </div>
  );
}

export function FigureCards({ figures }: { figures: readonly ShownFigure[] }): ReactElement {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(13rem,1fr))] gap-2 md:gap-3">
      {figures.map((figure) => (
        <Figure key={figure.name} {...figure} />
      ))}
    </dl>
  );
}

interface FiguresProps {
  evaluation: Evaluation & Partial<Pick<Report, 'method' | 'adapted' | 'compared'>>;
  metric: Metric;
  scale: Scale;
}

export function Headline({
  evaluation,
  scale,
  className,
}: Omit<FiguresProps, 'metric'> & { className: string }): ReactElement {
  return (
    <p data-testid="headline" className={classes('font-display font-semibold text-balance wrap-anywhere', className)}>
      {summarize(evaluation, scale)}
    </p>
  );
}

function markOf({ method, compared }: FiguresProps['evaluation']): string {
  return method === 'optimistic' && !compared ? ' (optimistic)' : '';
}

/** Each with its 95% confidence interval, beside that of always answering the median. */
export function MainFigures({ evaluation, metric, scale }: FiguresProps): ReactElement {
  const figures = mainFigures(evaluation, metric, scale);
  return <FigureCards figures={figures.map((figure) => ({ ...figure, name: figure.name + markOf(evaluation) }))} />;
}

export function AllFigures({ evaluation, scale }: Omit<FiguresProps, 'metric'>): ReactElement {
  const columns = ['Figure', `Model${markOf(evaluation)}`, 'Guessing the median'];
  return <Table label="All figures" columns={columns} rows={allFigures(evaluation, scale)} />;
}
