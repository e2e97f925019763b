'use client';
import { useMemo, type ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import { answerPlot, PLOT_NOTE } from '@/lib/ordinal/wording';
import type { ScoredItem } from '@/lib/studio';

export function AnswerPlot({ scored, scale }: { scored: readonly ScoredItem[]; scale: Scale }): ReactElement {
  // The library has escaped every text in it.
  const { markup } = useMemo(() => answerPlot(scored, scale), [scored, scale]);
  return (
    <figure className="flex flex-col gap-2 text-sm text-muted">
      <figcaption>{PLOT_NOTE}</figcaption>
      <div className="max-w-md" dangerouslySetInnerHTML={{ __html: markup }} />
    </figure>
  );
}
