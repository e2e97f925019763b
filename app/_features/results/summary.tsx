import type { ReactElement } from 'react';
import { Notice } from '@/app/_ui/notice';
import type { Note, Report } from '@/lib/ordinal';
import type { Results } from '@/lib/studio';
import { counted } from '@/lib/ordinal/wording';
import { ProblemList } from '../studio/problem-list';
import { CurvePlot } from '../training/curve-plot';
import { Figures } from './figures';

const METHODS: Record<Report['method'], string> = {
  'cross-validation': 'each scored by a model that had never seen it, its subject or its scene',
  'hold-out': 'held back from training',
  optimistic: 'too alike to be kept apart, so the figures are optimistic',
};
const WORRYING: readonly Note['kind'][] = [
  'optimistic',
  'diverged',
  'guess',
  'few-pictures',
  'thin-levels',
  'alike-levels',
  'left-out',
  'storage',
];

export function Summary({ run: { report, scale }, scores }: Results): ReactElement {
  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Measured on {counted(report.figures.count, 'picture')}, {METHODS[report.method]}.
      </p>
      <Figures evaluation={report} metric={report.metric} scale={scale} />
      {report.notes.map(({ kind, message }) => (
        <Notice key={message} tone={WORRYING.includes(kind) ? 'warning' : 'info'}>
          {message}
        </Notice>
      ))}
      <ProblemList problems={scores.problems} />
      {report.curve.length > 1 && <CurvePlot curve={report.curve} />}
    </div>
  );
}
