'use client';
import { useMemo, type ReactElement } from 'react';
import { ProblemList } from '@/app/_features/studio/problem-list';
import { train } from '@/app/_features/training/train-button';
import { useReadiness } from '@/app/_features/training/use-readiness';
import { usePictures, useProject } from '@/app/_state/project';
import { showView } from '@/app/_state/view';
import { isWarning, methodText } from '@/lib/ordinal/wording';
import { nextStepOf, type NextStep, type Results } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { ArrowRight } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { Headline, MainFigures } from './figures';
import { ReportButton } from './report-button';
import { ScaleNotice } from './scale-notice';

function showTab(tab: string): void {
  showView('results', tab);
  document.querySelector('[role=tablist]')?.scrollIntoView({ block: 'start', behavior: 'smooth' });
}

const ACTIONS: Record<NextStep['action'], { label: string; run: () => void }> = {
  train: { label: 'Start a new run', run: train },
  pictures: { label: 'Go to the pictures', run: () => showView('pictures') },
  errors: { label: 'See the worst errors', run: () => showTab('errors') },
  test: { label: 'Go to the test set', run: () => showTab('test') },
};

/** One sentence, the one thing to do next, and the main figures. */
export function Summary({ results }: { results: Results }): ReactElement {
  const { number, report, scale } = results.run;
  const project = useProject((state) => state.project);
  const pictures = usePictures();
  const { ready } = useReadiness();
  const next = useMemo(() => nextStepOf(results, { project, pictures }), [results, project, pictures]);
  const action = ACTIONS[next.action];
  return (
    <div className="flex flex-col gap-4">
      <div>
        <div className="flex items-center justify-between gap-3">
          <h2 id="understand" aria-live="polite" className="eyebrow">
            How good is run {number}?
          </h2>
          <ReportButton results={results} />
        </div>
        <Headline evaluation={report} scale={scale} className="mt-1 text-2xl sm:text-3xl" />
        <p className="mt-1.5 text-sm text-muted">{methodText(report)}</p>
      </div>
      <div
        data-testid="next-step"
        className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl bg-accent-soft p-3.5 text-sm"
      >
        <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
          <b className="font-semibold">Next: </b>
          {next.message}
        </p>
        <Button size="small" isDisabled={next.action === 'train' && !ready} onPress={action.run}>
          {action.label}
          <ArrowRight />
        </Button>
      </div>
      <ScaleNotice />
      {report.notes.map(
        (note) =>
          isWarning(note) &&
          note !== next.note && (
            <Notice key={note.message} tone="warning">
              {note.message}
            </Notice>
          ),
      )}
      <ProblemList problems={results.scores.problems} />
      <MainFigures evaluation={report} metric={report.metric} scale={scale} />
    </div>
  );
}
