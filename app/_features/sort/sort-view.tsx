'use client';
import { useState, type ReactElement } from 'react';
import { EmptyView } from '@/app/_features/judging/empty-view';
import { useModelTitle } from '@/app/_features/model-panel/use-model-title';
import { ScaleNotice } from '@/app/_features/results/scale-notice';
import { RunProgress } from '@/app/_features/training/run-progress';
import { useModel, type ModelInUse } from '@/app/_state/model';
import { keptPictures, usePictures, useProject } from '@/app/_state/project';
import { useRun } from '@/app/_state/run';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import { hasScaleOf } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { ArrowDownWideNarrow, Files, FolderSearch, Images } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { fileGrader, projectGrader, type Batch } from './batch';
import { latestByFile, useCorrections } from './folder-corrections';
import { JobStatus } from './job-status';
import { SortedBatch } from './sorted-batch';
import { useJob } from './use-job';

/** Without files, it is the project's pictures. */
type Grade = (files?: File[]) => void;

/** In the toolbar they are `compact`. */
function Sources({ current, grade, compact }: { current?: ModelInUse; grade: Grade; compact?: boolean }): ReactElement {
  const count = usePictures().length;
  const project = useProject((state) => state.project);
  const hasRun =
    useModel(({ results }) => results && hasScaleOf(project, results.run)) && current?.origin.kind === 'run';
  const look = compact ? ({ variant: 'quiet', className: 'px-2!' } as const) : {};
  const input = { ...look, narrow: compact, isDisabled: !current, onFiles: grade };
  return (
    <>
      {count > 0 && (
        <Button variant="primary" {...look} icon={Images} isDisabled={!hasRun} onPress={() => grade()}>
          {compact ? (
            <span className="max-md:sr-only short:sr-only">Grade the project</span>
          ) : (
            `Sort the project’s ${counted(count, 'picture')}`
          )}
        </Button>
      )}
      <FileInput label="Grade a folder" icon={FolderSearch} directory {...input} />
      <FileInput label="Grade files or a zip" icon={Files} multiple {...input} />
    </>
  );
}

/** It keeps its grades while it is hidden, and when another model takes over. */
export function SortView({ hidden }: { hidden: boolean }): ReactElement | null {
  const running = useRun(({ status }) => status === 'running');
  const [inUse, loading, title] = [
    useModel((state) => state.current),
    useModel((state) => state.loading),
    useModelTitle(),
  ];
  const current = running ? undefined : inUse;
  const job = useJob<Batch>(current?.model, true);
  const [files, setFiles] = useState<File[]>();
  const project = useProject((state) => state.project);
  const waiting = [...latestByFile(useCorrections()).values()].filter(({ added }) => !added).length;
  if (hidden) return null;
  // On another scale, the run's answers and the project's labels cannot stand in one order.
  const batch = job.result?.run && !hasScaleOf(project, job.result.run) ? undefined : job.result;

  const grade: Grade = (chosen) => {
    const run = useModel.getState().results?.run;
    setFiles(chosen);
    if (current && chosen) job.start(fileGrader(current, chosen));
    else if (current && run) job.start(projectGrader(current, run, keptPictures()));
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
