'use client';
import type { ReactElement } from 'react';
import { stageText } from '@/app/_components/run-progress';
import { startTraining } from '@/app/_state/actions';
import { useRun } from '@/app/_state/studio';
import { useReadiness } from '@/app/_state/use-readiness';
import { share } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Play } from '@/lib/ui/icons';

/** In every view, with how far the run has come. */
export function TrainButton(): ReactElement {
  const { ready, hint } = useReadiness();
  const run = useRun((state) => state);
  const done = run.status === 'running' ? (run.progress?.fraction ?? 0) : undefined;
  const failed = run.status === 'idle' && run.failure !== undefined;
  return (
    <div className="flex shrink-0 items-center justify-end gap-3 lg:w-81 2xl:w-99">
      <p
        id="run-hint"
        className="line-clamp-2 min-w-0 text-right text-xs wrap-anywhere text-muted tabular-nums max-lg:sr-only"
      >
        {run.status === 'running'
          ? `${stageText(run.progress)} · ${share(done ?? 0)}`
          : failed && ready
            ? 'The last run could not finish. Results says why.'
            : hint}
      </p>
      <Button
        variant="primary"
        icon={Play}
        className="max-sm:px-2.5 max-sm:[&_svg]:hidden"
        aria-describedby="run-hint"
        isDisabled={!ready}
        onPress={startTraining}
      >
        Train
      </Button>
      {done !== undefined && (
        <div
          aria-hidden
          className="absolute top-13.25 left-0 h-0.75 bg-accent transition-[width]"
          style={{ width: `${2 + 98 * done}%` }}
        />
      )}
    </div>
  );
}
