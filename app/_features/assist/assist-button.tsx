'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { useModel, useRunModel } from '@/app/_state/model';
import { usePictures, useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Sparkles } from '@/app/_ui/icons';
import { leastCertainFirst, levelIndex, predictAllStored, type Answers, type ProjectPicture } from '@/lib/studio';
import { grouped } from '@/lib/ordinal/wording';
import { JobStatus } from '../grading/job-status';
import { useJob } from '../grading/use-job';
import { ScaleNotice } from '../results/scale-notice';
import { ProblemList } from '../studio/problem-list';
import { Proposals } from './proposals';

/** Assisted labelling. Proposals live only here: a picture stays unlabelled until the user takes one. */
export function AssistButton(): ReactElement | null {
  const model = useRunModel();
  const run = useModel(({ results }) => results?.run);
  const levels = useProject(({ project }) => project.levels);
  const pictures = usePictures();
  const job = useJob<Answers<ProjectPicture>>(model);
  const [open, setOpen] = useState(false);
  const unlabelled = useMemo(() => {
    const places = levelIndex(levels);
    return pictures.filter(({ levelId }) => !places.has(levelId));
  }, [levels, pictures]);
  if (!model || !run) return null;

  const propose = (): void => {
    setOpen(true);
    job.start(async (signal, report) => {
      const found = await predictAllStored(model, run, unlabelled, signal, report);
      return { ...found, answers: leastCertainFirst(found.answers) };
    });
  };
  const close = (): void => {
    job.stop();
    setOpen(false);
  };

  return (
    <>
      {unlabelled.length > 0 && (
        <Button size="small" variant="quiet" icon={Sparkles} className="px-2! text-accent!" onPress={propose}>
          <span className="@max-3xl:sr-only">Label {grouped(unlabelled.length)} with the model’s help</span>
        </Button>
      )}
      {open && (job.progress ?? job.result ?? job.failure) && (
        <Dialog wide title="Label with the model’s help" onClose={close}>
          <ScaleNotice />
          <JobStatus job={job} label="Reading the unlabelled pictures" stopLabel="Start with those read so far" />
          {job.result && (
            <>
              <Proposals proposals={job.result.answers} waiting={unlabelled} run={run} />
              <ProblemList problems={job.result.problems} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
