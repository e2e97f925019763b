'use client';
import { useMemo, type ReactElement } from 'react';
import { Headline, MainFigures } from '@/app/_components/figures';
import { ProblemList } from '@/app/_components/problem-list';
import { ScaleNotice } from '@/app/_components/scale-notice';
import { startTraining } from '@/app/_state/actions';
import { useContents } from '@/app/_state/studio';
import { useReadiness } from '@/app/_state/use-readiness';
import { showView } from '@/app/_state/view';
import { isWarning, methodText } from '@/lib/ordinal/wording';
import { nextStepOf, type NextStep, type Results } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { ArrowRight } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ReportButton } from './report-button';

function showTab(tab: string): void {
  showView('results', tab);
  document.querySelector('[role=tablist]')?.scrollIntoView({ block: 'start', behavior: 'smooth' });
}

const ACTIONS: Record<NextStep['action'], { label: string; run: () => void }> = {
  train: { label: 'Start a new run', run: startTraining },
  pictures: { label: 'Go to the pictures', run: () => showView('pictures') },
  rate: { label: 'Go to Rate', run: () => showView('rate') },
  errors: { label: 'See the worst errors', run: () => showTab('errors') },
  test: { label: 'Go to the test set', run: () => showTab('test') },
};

/** One sentence, the one thing to do next, and the main figures. */
export function Summary({ results }: { results: Results }): ReactElement {
  const { number, report, scale } = results.run;
  const contents = useContents();
  const { ready } = useReadiness();
  const next = useMemo(() => nextStepOf(results, contents), [results, contents]);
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
