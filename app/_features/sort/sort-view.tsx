'use client';
import { useState, type ReactElement } from 'react';
import { EmptyView } from '@/app/_components/empty-view';
import { JobStatus } from '@/app/_components/job-status';
import { RunProgress } from '@/app/_components/run-progress';
import { ScaleNotice } from '@/app/_components/scale-notice';
import { useJob } from '@/app/_components/use-job';
import {
  models,
  session,
  useItems,
  useModel,
  useModelTitle,
  useProject,
  useResults,
  useRun,
} from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import { hasScaleOf, itemsOf, type ModelInUse } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { ArrowDownWideNarrow, Files, FolderSearch, Images } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { Popover } from '@/lib/ui/popover';
import { useMedia } from '@/lib/ui/use-media';
import { fileGrader, projectGrader, type Batch } from './batch';
import { SortedBatch } from './sorted-batch';

/** Without files, it is the project's pictures. */
type Grade = (files?: File[]) => void;

/** In the toolbar they are `compact`, and on a phone they stand behind one button there. */
function Sources({ current, grade, compact }: { current?: ModelInUse; grade: Grade; compact?: boolean }): ReactElement {
  const count = useItems().length;
  const project = useProject();
  const results = useResults();
  const isSmall = useMedia('(width < 48rem) or (height < 30rem)');
  const hasRun = results && hasScaleOf(project, results.run) && current?.origin.kind === 'run';
  const look = compact && !isSmall ? ({ variant: 'quiet', className: 'px-2!' } as const) : {};
  const input = { ...look, isDisabled: !current, onFiles: grade };
  const buttons = (
    <>
      {count > 0 && (
        <Button variant="primary" {...look} icon={Images} isDisabled={!hasRun} onPress={() => grade()}>
          {compact ? 'Grade the project' : `Sort the project’s ${counted(count, 'picture')}`}
        </Button>
      )}
      <FileInput label="Grade a folder" icon={FolderSearch} directory {...input} />
      <FileInput label="Grade files or a zip" icon={Files} multiple {...input} />
    </>
  );
  if (!compact || !isSmall) return buttons;
  return (
    <Popover
      label="Grade others"
      trigger={
        <Button variant="quiet" icon={FolderSearch} className="px-2!">
          Grade others
        </Button>
      }
    >
      <div className="flex flex-col gap-2">{buttons}</div>
    </Popover>
  );
}

/** It keeps its grades while it is hidden, and when another model takes over. */
export function SortView({ hidden }: { hidden: boolean }): ReactElement | null {
  const running = useRun(({ status }) => status === 'running');
  const inUse = useModel((state) => state.current);
  const loading = useModel((state) => state.loading);
  const title = useModelTitle();
  const current = running ? undefined : inUse;
  const job = useJob<Batch>(current?.model, true);
  const [files, setFiles] = useState<File[]>();
  const project = useProject();
  const waiting = Object.values(project.corrections).filter(({ added }) => !added).length;
  if (hidden) return null;
  // On another scale, the run's answers and the project's labels cannot stand in one order.
  const batch = job.result?.run && !hasScaleOf(project, job.result.run) ? undefined : job.result;

  const grade: Grade = (chosen) => {
    const run = models.state.getState().results?.run;
    setFiles(chosen);
    if (current && chosen) job.start(fileGrader(current, chosen));
    else if (current && run) job.start(projectGrader(current, run, itemsOf(session.contents)));
  };
  const text = running
    ? 'This waits for the run to end.'
    : current || loading
      ? 'See pictures in the order of the model’s answer, correct any, and get them back in folders, with stars or as a table. Files that you choose here are not added to the project.'
      : 'This needs a model. Rate or compare some pictures, train one, or open one.';

  return (
    <section aria-labelledby="sort" className="flex min-h-0 flex-1 flex-col">
      <h2 id="sort" className="sr-only">
        Sort
      </h2>
      {batch ? (
        <SortedBatch
          batch={batch}
          title={title}
          again={current && (files || current.origin.kind === 'run') ? () => grade(files) : undefined}
        >
          <Sources compact current={current} grade={grade} />
        </SortedBatch>
      ) : (
        <EmptyView icon={ArrowDownWideNarrow} title="Put pictures in order" text={text}>
          {!job.progress && <Sources current={current} grade={grade} />}
          {!current && !running && !loading && (
            <Button variant="quiet" onPress={() => showView('rate')}>
              Go to Rate
            </Button>
          )}
          <div className="mt-2 flex w-xl max-w-full flex-col gap-2 text-left empty:hidden">
            <JobStatus job={job} label="Grading" stopLabel="Stop grading" />
            {waiting > 0 && !job.progress && (
              <Notice>
                Your corrections of {counted(waiting, 'file')} are kept. Grade the same files again to see them.
              </Notice>
            )}
            <RunProgress />
            {current?.origin.kind === 'run' && <ScaleNotice />}
          </div>
        </EmptyView>
      )}
    </section>
  );
}
