import type { ReactElement } from 'react';
import { classes } from '@/app/_ui/classes';
import { Notice } from '@/app/_ui/notice';
import type { Prediction, Scale } from '@/lib/ordinal';
import { headline, intervalText, percent } from './wording';

/** One prediction in words: the answer, its interval, and a warning when the picture is unfamiliar. */
export function Answer({ prediction, scale }: { prediction: Prediction; scale: Scale }): ReactElement {
  const { label, level, score, probabilities, interval, estimate, novelty } = prediction;
  const answer = headline(prediction, scale);
  const facts = [
    [`${percent(interval.coverage)} interval`, intervalText(prediction, scale)],
    answer === label ? ['Probability', percent(probabilities[level])] : ['Level', label],
    // Scores count from 0, which would mislead beside labels that are numbers themselves.
    answer === label && estimate ? ['Estimate', estimate.value.toFixed(2)] : ['Score', score.toFixed(2)],
  ];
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
        {facts.map(([term, value]) => (
          <div key={term} className="flex justify-between gap-4 border-t border-line py-2">
            <dt className="shrink-0 text-muted">{term} </dt>
            <dd className="text-right font-semibold wrap-anywhere tabular-nums">{value} </dd>
          </div>
        ))}
      </dl>
      {novelty > 1 && (
        <Notice tone="warning" title="This is unlike the pictures that the model learned from">
          The answer means little here.
        </Notice>
      )}
    </>
  );
}
