'use client';
import type { ReactElement } from 'react';
import { AllFigures, Headline, MainFigures } from '@/app/_components/figures';
import { ImportStatus } from '@/app/_components/import-status';
import { JobStatus } from '@/app/_components/job-status';
import { ProblemList } from '@/app/_components/problem-list';
import { useJob } from '@/app/_components/use-job';
import { addFiles } from '@/app/_state/add-files';
import { useImporting } from '@/app/_state/imports';
import { models, session, useContents, useRunModel } from '@/app/_state/studio';
import type { Problem } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import {
  copiesAmong,
  isTestOutOfDate,
  predictAllStored,
  scoreTest,
  testItems,
  type Results,
  type TestScores,
} from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { FlaskConical, FolderUp } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';

const WHEN: Record<TestScores['when'], string> = {
  run: 'when the run was made.',
  later: 'after the run.',
  'later-unchecked': 'after the run. Score them again to rule out near copies of its own pictures.',
};

export function TestSet({ results }: { results: Results }): ReactElement {
  const { run } = results;
  const model = useRunModel();
  const importing = useImporting();
  const job = useJob<{ stopped: boolean; allCopies: boolean; problems: Problem[] }>(model);
  const contents = useContents();
  const { unseen, seen, used } = testItems(results, contents);
  const leftOut = seen.length + unseen.filter(({ id }) => run.test?.copyIds.includes(id)).length;
  const { test } = run;
  const isStale = isTestOutOfDate(run, contents);

  function score(): void {
    if (!model) return;
    job.start(async (signal, report) => {
      const { project, durable } = session.state.getState();
      const copies = await copiesAmong({ ...project, settings: run.settings }, unseen, used, {
        durable,
        signal,
        onProgress: ({ done, total }) => report(done, total),
      });
      const fresh = unseen.filter((picture) => !copies.includes(picture));
      const { answers, problems, left } = await predictAllStored(model, run, fresh, signal, report);
      // The first pictures of a set are no fair sample of it.
      if (left.length === 0 && answers.length > 0) models.keepTest(run.id, scoreTest(run, contents, answers, copies));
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
      <ImportStatus view="results" />
      <JobStatus job={job} label="Scoring the test set" stopLabel="Stop scoring" />
      {job.result?.stopped && <Notice>Scoring was stopped, so it gave no new figures.</Notice>}
      {job.result?.allCopies && (
        <Notice tone="warning">
          Every test picture is a near copy of one that the model learned from, so there are no figures. Add others.
        </Notice>
      )}
      {test && isStale && (
        <Notice tone="warning" title="The test figures are out of date">
          The test set or its labels have changed since it was scored. Score it again.
        </Notice>
      )}
      {test && !isStale && (
        <>
          <p className="text-sm text-muted">
            Measured on {counted(test.evaluation.figures.count, 'test picture')}, {WHEN[test.when]}
          </p>
          <Headline evaluation={test.evaluation} scale={run.scale} className="text-xl" />
          <MainFigures evaluation={test.evaluation} metric={run.report.metric} scale={run.scale} />
          <AllFigures evaluation={test.evaluation} scale={run.scale} />
        </>
      )}
      <ProblemList problems={job.result?.problems ?? []} />
    </div>
  );
}
