import type { ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import { Notice } from '@/lib/ui/notice';
import type { Model, Prediction } from '@/lib/ordinal';
import { detailsOf, headline } from '@/lib/ordinal/wording';
import { Likelier } from './likelier';

/** One prediction in words: the answer, its interval, and a warning when the picture is unfamiliar. */
export function Answer({ prediction, model }: { prediction: Prediction; model: Model }): ReactElement {
  const { scale, report } = model;
  const answer = headline(prediction, scale);
  return (
    <>
      <p
        className={classes(
          'font-display leading-tight font-semibold tracking-tight wrap-anywhere tabular-nums',
          answer.length > 12 ? 'text-3xl' : 'text-5xl @4xl:text-6xl',
        )}
      >
        {answer}
      </p>{' '}
      <dl className="text-sm">
        {detailsOf(prediction, scale).map(([term, value]) => (
          <div key={term} className="flex justify-between gap-4 border-t border-line py-2">
            <dt className="shrink-0 text-muted">{term} </dt>
            <dd className="text-right font-semibold wrap-anywhere tabular-nums">{value} </dd>
          </div>
        ))}
      </dl>
      <Likelier prediction={prediction} scale={scale} metric={report.metric} />
      {report.method === 'optimistic' && (
        <p className="text-sm text-muted">
          The interval and the probabilities are optimistic, as this model was validated on pictures much like its own.
        </p>
      )}
      {prediction.novelty > 1 && (
        <Notice tone="warning" title="This is unlike the pictures that the model learned from">
          The answer means little here.
        </Notice>
      )}
    </>
  );
}
