import type { ReactElement } from 'react';
import { Notice } from '@/app/_ui/notice';
import type { Results } from '@/lib/studio';
import { isWarning, methodText } from '@/lib/ordinal/wording';
import { ProblemList } from '../studio/problem-list';
import { CurvePlot } from '../training/curve-plot';
import { Figures } from './figures';

export function Summary({ run: { report, scale }, scores }: Results): ReactElement {
  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">{methodText(report)}</p>
      <Figures evaluation={report} metric={report.metric} scale={scale} />
      {report.notes.map((note) => (
        <Notice key={note.message} tone={isWarning(note) ? 'warning' : 'info'}>
          {note.message}
        </Notice>
      ))}
      <ProblemList problems={scores.problems} />
      {report.curve.length > 1 && <CurvePlot curve={report.curve} scale={scale} />}
    </div>
  );
}
