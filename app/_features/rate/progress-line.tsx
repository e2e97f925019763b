'use client';
import type { ReactElement } from 'react';
import { useModel, useProject, useRun } from '@/app/_state/studio';
import { summarize } from '@/lib/ordinal';
import { FIRST_RUN_AT, hasScaleOf, ratingAdvice } from '@/lib/studio';
import { classes } from '@/lib/ui/classes';
import { LoaderCircle, Sparkles } from '@/lib/ui/icons';

/** How good the model is so far. Its height is fixed, so that the picture stays still. */
export function ProgressLine(): ReactElement {
  const project = useProject();
  const run = useModel(({ results }) => (results && hasScaleOf(project, results.run) ? results.run : undefined));
  const hasRun = useModel(({ results }) => results !== undefined);
  const running = useRun(({ status }) => status === 'running');
  const failure = useRun((state) => (state.status === 'idle' ? state.failure : undefined));
  const Icon = running ? LoaderCircle : Sparkles;
  const text = failure
    ? `The model has stopped learning. ${failure}`
    : run
      ? `${summarize(run.report, run.scale)} ${ratingAdvice(run.report)}`
      : running
        ? 'The model is learning from the ratings so far.'
        : hasRun
          ? 'The scale has changed. The model learns it as you rate.'
          : `The model starts to learn at ${FIRST_RUN_AT} ratings, of two levels or more.`;
  return (
    <div className="flex h-12 shrink-0 items-center gap-2 text-xs sm:h-10 sm:text-sm short:h-16 short:text-xs">
      <Icon className={classes('size-4 shrink-0 text-accent', running && 'animate-spin')} />
      <p
        data-testid="rating-progress"
        title={text}
        className="line-clamp-3 wrap-anywhere text-muted sm:line-clamp-2 short:line-clamp-4"
      >
        {text}
      </p>
    </div>
  );
}
