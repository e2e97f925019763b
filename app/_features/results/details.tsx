import type { ReactElement } from 'react';
import { CurvePlot } from '@/app/_components/curve-plot';
import { isWarning } from '@/lib/ordinal/wording';
import type { Results } from '@/lib/studio';
import { Notice } from '@/lib/ui/notice';
import { AllFigures } from '@/app/_components/figures';

export function Details({ run: { report, scale } }: Results): ReactElement {
  return (
    <div className="flex flex-col gap-4">
      <AllFigures evaluation={report} scale={scale} />
      {report.notes.map((note) => isWarning(note) || <Notice key={note.message}>{note.message}</Notice>)}
      {report.curve.length > 1 && <CurvePlot curve={report.curve} scale={scale} />}
    </div>
  );
}
