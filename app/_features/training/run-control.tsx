'use client';
import { useMemo, type ReactElement } from 'react';
import { useModel } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { usePictures } from '@/app/_state/project';
import { startRun, useRun, type RunState } from '@/app/_state/run';
import { Button } from '@/app/_ui/button';
import { Play, Square } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import type { Progress } from '@/lib/ordinal';
import { changesSince, sum, type Readiness } from '@/lib/studio';
import { counted } from '@/lib/ordinal/wording';
import { useImport } from '../import/tasks';
import { duration } from '@/app/_ui/amounts';
import { CurvePlot } from './curve-plot';

const STAGES: Record<Progress['stage'], string> = {
  loading: 'Getting ready',
  features: 'Looking at each picture',
  head: 'Learning the scale',
  'fine-tuning': 'Fine-tuning the network',
  calibrating: 'Setting thresholds and intervals',
};

function Running({ progress, resumed, scale, stop }: Extract<RunState, { status: 'running' }>): ReactElement {
  const early = useModel(({ current }) => current?.origin.kind === 'early');
  const left = progress?.secondsLeft;
  return (
    <div className="flex flex-col gap-3 rounded-xl border border-line p-4">
      <div className="flex items-end gap-3">
        <ProgressBar
          className="flex-1"
          label={STAGES[progress?.stage ?? 'loading']}
          value={progress?.fraction}
          detail={left === undefined ? undefined : `About ${duration(left)} left`}
        />
        <Button icon={Square} onPress={stop}>
          Stop
        </Button>
      </div>
      <p className="text-sm text-muted">
        {resumed
          ? 'This run was cut off, and goes on from where it was. '
          : 'You can switch tabs or reload: the run goes on. '}
        {early && 'A quick model is ready to try below, and Stop keeps it.'}
      </p>
      {progress && progress.curve.length > 0 && <CurvePlot curve={progress.curve} scale={scale} />}
    </div>
  );
}

export function RunControl({ counts, obstacle }: Readiness): ReactElement {
  const run = useRun();
  const importing = useImport(({ count }) => count > 0);
  const results = useModel((state) => state.results);
  const pictures = usePictures();
  const changes = useMemo(() => (results ? changesSince(results, pictures) : 0), [results, pictures]);
  const total = sum(counts);
  const hint =
    run.status === 'elsewhere'
      ? 'This project is training in another tab. Its result will appear here.'
      : importing
        ? 'Waiting for the pictures to be added.'
        : (obstacle ??
          `On ${counted(total, 'labelled picture')}.` +
            (changes > 0 ? ` ${counted(changes, 'label has', 'labels have')} changed since this model was made.` : ''));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Button
          variant="primary"
          size="large"
          icon={Play}
          className="min-w-36"
          aria-describedby="run-hint"
          isDisabled={run.status !== 'idle' || importing || obstacle !== undefined}
          onPress={() => void attempt(startRun)}
        >
          Train
        </Button>
        <p id="run-hint" className="min-w-0 flex-1 basis-48 text-sm wrap-anywhere text-muted">
          {hint}
        </p>
      </div>
      {run.status === 'running' && <Running {...run} />}
      {run.status === 'idle' && run.failure && (
        <Notice tone="error" title="The run could not finish">
          {run.failure}
        </Notice>
      )}
    </>
  );
}
