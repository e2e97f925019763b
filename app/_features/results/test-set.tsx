'use client';
import type { ReactElement } from 'react';
import { useRunModel, type Results } from '@/app/_state/model';
import { usePictures } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { FileInput } from '@/app/_ui/file-input';
import { FlaskConical, FolderUp } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { evaluate, type Evaluation, type Problem } from '@/lib/ordinal';
import { sum, type Run } from '@/lib/ordinal/projects';
import { JobStatus } from '../grading/job-status';
import { predictAll, predictStored } from '../grading/predict-all';
import { useJob } from '../grading/use-job';
import { addFiles } from '../import/add-files';
import { useImport } from '../import/tasks';
import { ProblemList } from '../studio/problem-list';
import { counted } from '@/app/_ui/amounts';
import { Figures } from './figures';
import type { Scored } from './scored';

/** The baseline's answer comes from the training pictures, as the model's do. */
function medianLevel({ report: { counts } }: Run): number {
  let rest = sum(counts) / 2;
  return counts.findIndex((count) => (rest -= count) < 0);
}

export function TestSet({ results: { run }, scored }: { results: Results; scored: readonly Scored[] }): ReactElement {
  const model = useRunModel();
  const importing = useImport(({ count }) => count > 0);
  const job = useJob<{ evaluation?: Evaluation; problems: Problem[] }>(model);
  const learnt = scored.filter(({ test }) => !test).map(({ picture }) => picture);
  const [hashes, subjects] = [new Set(learnt.map(({ hash }) => hash)), new Set(learnt.map(({ subject }) => subject))];
  const all = usePictures().filter(({ split, levelId = '' }) => split === 'test' && run.levelIds.includes(levelId));
  const unseen = all.filter(({ hash, subject }) => !hashes.has(hash) && !(subject && subjects.has(subject)));
  const evaluation = job.result ? job.result.evaluation : run.report.test;

  function score(): void {
    if (!model) return;
    job.start(async (signal, report) => {
      const onProgress = (done: number): void => report(done, unseen.length);
      const { answers, problems } = await predictAll(unseen, (each) => predictStored(model, each), signal, onProgress);
      const outcomes = answers.map(({ levelId = '', subject, prediction: { level, interval } }) => {
        return { truth: run.levelIds.indexOf(levelId), level, interval, subject };
      });
      if (outcomes.length === 0) return { problems };
      return { evaluation: evaluate(outcomes, run.levelIds.length, run.report.metric, medianLevel(run)), problems };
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
      {all.length > unseen.length && (
        <Notice
          tone="warning"
          title={`${counted(all.length - unseen.length, 'test picture is', 'test pictures are')} not new to this model`}
        >
          It was trained on the same file or the same subject, so scoring here leaves them out.
        </Notice>
      )}
      <JobStatus job={job} label="Scoring the test set" stopLabel="Stop scoring" />
      {evaluation && (
        <>
          <p className="text-sm font-semibold">Measured on {counted(evaluation.figures.count, 'test picture')}</p>
          <Figures evaluation={evaluation} metric={run.report.metric} />
        </>
      )}
      <ProblemList problems={job.result?.problems ?? []} />
    </div>
  );
}
