'use client';
import type { ReactElement } from 'react';
import { ProblemList } from '@/app/_features/studio/problem-list';
import { commit } from '@/app/_state/edits';
import { attempt } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { counted, grouped } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { IMPORT_ENDED, useCutOff } from './cut-off';
import { LabelSpread } from './label-spread';
import { useImport, type ImportSummary } from './tasks';

function Summary({ summary }: { summary: ImportSummary }): ReactElement {
  const { title, failed, reading, notes = [], problems = [], step, retry } = summary;
  const offered = useProject(({ undo }) => !step || undo.at(-1) === step);
  return (
    <Notice
      tone={failed ? 'error' : problems.length > 0 ? 'warning' : 'success'}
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
          <LabelSpread bars={reading.bars} />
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

/** With `ofTests`, it shows the summary only of pictures that were added as a test set. */
export function ImportStatus({ ofTests = false }: { ofTests?: boolean }): ReactElement {
  const { progress, summary, dismissed, test } = useImport();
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
        {left !== undefined && !summary && (
          <Notice
            tone="warning"
            title="The last import was cut off"
            onDismiss={() => void attempt(() => commit(IMPORT_ENDED))}
          >
            {counted(left, 'picture was', 'pictures were')} not reached. Add the same files again to go on. Those that
            are here already are not added twice.
          </Notice>
        )}
        {summary && summary !== dismissed && (!ofTests || test) && <Summary summary={summary} />}
      </div>
    </>
  );
}
