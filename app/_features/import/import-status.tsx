'use client';
import type { ReactElement } from 'react';
import { useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { grouped } from '@/lib/ordinal/wording';
import { ProblemList } from '../studio/problem-list';
import { useImport, type ImportSummary } from './tasks';

function Summary({ summary }: { summary: ImportSummary }): ReactElement {
  const { title, failed, notes = [], problems = [], retry } = summary;
  const offered = useProject(({ undo }) => !retry?.while || undo.at(-1) === retry.while);
  return (
    <Notice
      tone={failed ? 'error' : problems.length > 0 ? 'warning' : 'success'}
      title={title}
      action={
        <>
          {retry && offered && (
            <Button size="small" onPress={retry.start}>
              {retry.label}
            </Button>
          )}
          <Button size="small" variant="quiet" onPress={() => useImport.setState({ summary: undefined })}>
            Dismiss
          </Button>
        </>
      }
    >
      {notes.slice(0, 10).map((note) => (
        <p key={note}>{note}</p>
      ))}
      <ProblemList problems={problems} />
    </Notice>
  );
}

export function ImportStatus(): ReactElement {
  const { progress, summary } = useImport();
  return (
    <>
      {progress && (
        <div className="flex items-end gap-3">
          <ProgressBar
            className="flex-1"
            label={progress.label}
            value={progress.total ? (progress.done ?? 0) / progress.total : undefined}
            detail={progress.total ? `${grouped(progress.done ?? 0)} of ${grouped(progress.total)}` : ''}
          />
          <Button size="small" onPress={progress.stop}>
            Stop adding
          </Button>
        </div>
      )}
      <div aria-live="polite" className="empty:-mt-5">
        {summary && <Summary summary={summary} />}
      </div>
    </>
  );
}
