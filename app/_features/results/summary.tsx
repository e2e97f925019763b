import type { ReactElement } from 'react';
import type { Results } from '@/app/_state/model';
import { Notice } from '@/app/_ui/notice';
import type { Note, Report } from '@/lib/ordinal';
import { ProblemList } from '../studio/problem-list';
import { counted } from '@/app/_ui/amounts';
import { CurvePlot } from '../training/curve-plot';
import { adviceFor } from './advice';
import { Figures } from './figures';

const METHODS: Record<Report['method'], string> = {
  'cross-validation': 'each scored by a model that had never seen it or its subject',
  'hold-out': 'held back from training',
  optimistic: 'too alike to be kept apart, so the figures are optimistic',
};
const WORRYING: readonly Note['kind'][] = ['few-pictures', 'optimistic', 'diverged', 'storage'];

export function Summary({ run: { report, scale }, scores }: Results): ReactElement {
  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Measured on {counted(report.figures.count, 'picture')}, {METHODS[report.method]}.
      </p>
      <Figures evaluation={report} metric={report.metric} />
      {report.notes.map(({ kind, message }) => (
        <Notice key={message} tone={WORRYING.includes(kind) ? 'warning' : 'info'}>
          {message}
        </Notice>
      ))}
      {adviceFor(report, scores, scale.levels).map(({ tone, title, text }) => (
        <Notice key={title} tone={tone} title={title}>
          {text}
        </Notice>
      ))}
      <ProblemList problems={scores.problems} />
      {report.curve.length > 1 && <CurvePlot curve={report.curve} />}
    </div>
  );
}
