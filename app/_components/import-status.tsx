'use client';
import type { ReactElement } from 'react';
import { useCutOff, useImport, type ImportSummary } from '@/app/_state/imports';
import { session, useSession } from '@/app/_state/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { LabelSpread } from './label-spread';
import { ProblemList } from './problem-list';

function Summary({ summary }: { summary: ImportSummary }): ReactElement {
  const { title, tone, reading, notes = [], problems = [], step, retry } = summary;
  const offered = useSession(({ undo }) => !step || undo.at(-1) === step);
  return (
    <Notice
      tone={tone ?? (problems.length > 0 ? 'warning' : 'success')}
      title={title}
      action={
        retry &&
        offered && (
          <Button size="small" onPress={retry.start}>
            {retry.label}
          </Button>
        )
      }
      onDismiss={() => useImport.setState({ dismissed: summary })}
    >
      {notes.slice(0, 10).map((note) => (
        <p key={note}>{note}</p>
      ))}
      {reading && (
        <div className="flex flex-col gap-1.5">
          <p>{reading.source}</p>
          <div className="max-md:hidden">
            <LabelSpread bars={reading.bars} />
          </div>
        </div>
      )}
      <ProblemList problems={problems} />
    </Notice>
  );
}

export function ImportProgress(): ReactElement | null {
  const progress = useImport((state) => state.progress);
  if (!progress) return null;
  const { label, done = 0, total } = progress;
  const detail = total ? `${grouped(done)} of ${grouped(total)}` : '';
  return <ProgressBar className="flex-1" label={label} value={total ? done / total : undefined} detail={detail} />;
}

/** In another `view` than Pictures, it shows only the summaries that are meant for that. */
export function ImportStatus({ view }: Pick<ImportSummary, 'view'>): ReactElement {
  const { progress, summary, dismissed } = useImport();
  const left = useCutOff();
  return (
    <>
      {progress && (
        <div className="flex items-end gap-3">
          <ImportProgress />
          <Button size="small" onPress={progress.stop}>
            Stop adding
          </Button>
        </div>
      )}
      <div aria-live="polite" className="empty:mt-0!">
        {left !== undefined && !summary && !view && (
          <Notice
            tone="warning"
            title="The last import was cut off"
            onDismiss={() => session.set(() => ({ project: { importLeft: undefined } }))}
          >
            {counted(left, 'picture was', 'pictures were')} not reached. Add the same files again to go on. Those that
            are here already are not added twice.
          </Notice>
        )}
        {summary && summary !== dismissed && (!view || summary.view === view) && <Summary summary={summary} />}
      </div>
    </>
  );
}
