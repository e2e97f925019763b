'use client';
import type { ReactElement } from 'react';
import { addFiles } from '@/app/_features/import/add-files';
import { ImportStatus } from '@/app/_features/import/import-status';
import { useImporting } from '@/app/_features/import/tasks';
import { JobStatus } from '@/app/_features/sort/job-status';
import { useJob } from '@/app/_features/sort/use-job';
import { ProblemList } from '@/app/_features/studio/problem-list';
import { keepTest, useRunModel } from '@/app/_state/model';
import { usePictures, useProject } from '@/app/_state/project';
import type { Problem } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import { copiesAmong, predictAllStored, scoreTest, testPictures, type Results } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { FlaskConical, FolderUp } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { AllFigures, Headline, MainFigures } from './figures';

export function TestSet({ results }: { results: Results }): ReactElement {
  const { run } = results;
  const model = useRunModel();
  const importing = useImporting();
  const job = useJob<{ stopped: boolean; allCopies: boolean; problems: Problem[] }>(model);
  const { unseen, seen, used } = testPictures(results, usePictures());
  const leftOut = seen.length + unseen.filter(({ id }) => run.test?.copyIds?.includes(id)).length;
  const evaluation = run.test?.evaluation ?? run.report.test;

  function score(): void {
    if (!model) return;
    job.start(async (signal, report) => {
      const { project, durable } = useProject.getState();
      const copies = await copiesAmong({ ...project, settings: run.settings }, unseen, used, {
        durable,
        signal,
        onProgress: ({ done, total }) => report(done, total),
      });
      const fresh = unseen.filter((picture) => !copies.includes(picture));
      const { answers, problems, left } = await predictAllStored(model, run, fresh, signal, report);
      // The first pictures of a set are no fair sample of it.
      if (left.length === 0 && answers.length > 0) await keepTest(run.id, scoreTest(run, answers, copies));
      return { stopped: left.length > 0, allCopies: fresh.length === 0, problems };
    });
  }

  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Test pictures are scored and never trained on. Labelled pictures from another day, place or camera are the
        surest check. You can also move pictures here from the gallery.
      </p>
      <div className="flex flex-wrap gap-2">
        <FileInput label="Add test files" icon={FlaskConical} multiple onFiles={(files) => addFiles(files, true)} />
        <FileInput label="Add a test folder" icon={FolderUp} directory onFiles={(files) => addFiles(files, true)} />
        {(unseen.length > 0 || importing) && (
          <Button variant="primary" isDisabled={!model || importing} onPress={score}>
            {importing ? 'Adding…' : `Score ${counted(unseen.length, 'test picture')}`}
          </Button>
        )}
      </div>
      {leftOut > 0 && (
        <Notice
          tone="warning"
          title={`${counted(leftOut, 'test picture is', 'test pictures are')} not new to this model`}
        >
          It was trained or calibrated on the same file, subject or scene, so the test leaves them out.
        </Notice>
      )}
      <ImportStatus ofTests />
      <JobStatus job={job} label="Scoring the test set" stopLabel="Stop scoring" />
      {job.result?.stopped && <Notice>Scoring was stopped, so it gave no new figures.</Notice>}
      {job.result?.allCopies && (
        <Notice tone="warning">
          Every test picture is a near copy of one that the model learned from, so there are no figures. Add others.
        </Notice>
      )}
      {evaluation && (
        <>
          <p className="text-sm text-muted">
            Measured on {counted(evaluation.figures.count, 'test picture')}
            {run.test
              ? `, after the run.${run.test.copyIds ? '' : ' Score them again to rule out near copies of its own pictures.'}`
              : ', as they were labelled when the run was made.'}
          </p>
          <Headline evaluation={evaluation} scale={run.scale} className="text-xl" />
          <MainFigures evaluation={evaluation} metric={run.report.metric} scale={run.scale} />
          <AllFigures evaluation={evaluation} scale={run.scale} />
        </>
      )}
      <ProblemList problems={job.result?.problems ?? []} />
    </div>
  );
}
