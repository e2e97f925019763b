'use client';
import type { ReactElement } from 'react';
import { useModel, useRun } from '@/app/_state/studio';
import type { Progress } from '@/lib/ordinal';
import type { RunState } from '@/lib/studio';
import { duration } from '@/lib/ui/amounts';
import { Button } from '@/lib/ui/button';
import { Square } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { CurvePlot } from './curve-plot';

const STAGES: Record<Progress['stage'], string> = {
  loading: 'Getting ready',
  finder: 'Learning to find the objects',
  features: 'Looking at each picture',
  head: 'Learning the scale',
  'fine-tuning': 'Fine-tuning the network',
  calibrating: 'Setting thresholds and intervals',
};

export function stageText(progress?: Progress): string {
  return STAGES[progress?.stage ?? 'loading'];
}

function Running({ progress, resumed, scale, stop }: Extract<RunState, { status: 'running' }>): ReactElement {
  const early = useModel(({ current }) => current?.origin.kind === 'early');
  const left = progress?.secondsLeft;
  return (
    <div className="flex flex-col gap-3 rounded-xl border border-line p-4">
      <div className="flex items-end gap-3">
        <ProgressBar
          className="flex-1"
          label={stageText(progress)}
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
          : 'You can go on working, switch tabs or reload: the run goes on. '}
        {early && 'A quick model is ready to try, and Stop keeps it.'}
      </p>
      {progress && progress.curve.length > 0 && <CurvePlot curve={progress.curve} scale={scale} />}
    </div>
  );
}

function Crashed({ goOn, stop }: Extract<RunState, { status: 'crashed' }>): ReactElement {
  const actions = (
    <>
      <Button size="small" onPress={() => goOn()}>
        Go on
      </Button>
      <Button size="small" onPress={() => goOn('wasm')}>
        Go on without the graphics card
      </Button>
      <Button size="small" icon={Square} onPress={stop}>
        Stop
      </Button>
    </>
  );
  return (
    <Notice tone="warning" title="This run keeps crashing its tab" action={actions}>
      The device may have too little memory. If you go on, it takes fewer pictures at a time. If you stop, it keeps the
      quick model, where there is one.
    </Notice>
  );
}

/** The run under way, or why the last one failed. */
export function RunProgress(): ReactElement | null {
  const run = useRun((state) => state);
  if (run.status === 'running') return <Running {...run} />;
  if (run.status === 'crashed') return <Crashed {...run} />;
  if (run.status === 'elsewhere') return <Notice>This project is training in another tab.</Notice>;
  return run.status === 'idle' && run.failure ? (
    <Notice tone="error" title="The run could not finish">
      {run.failure}
    </Notice>
  ) : null;
}
