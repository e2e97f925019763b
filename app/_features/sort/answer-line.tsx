import type { ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import { headline, intervalText } from '@/lib/ordinal/wording';
import type { Doubt, Sorted } from '@/lib/studio';
import type { CorrectedPicture } from './use-corrected';

export type SortedPicture = Sorted<CorrectedPicture>;

export const GIVERS = { person: 'yours', guess: 'accepted', ranking: 'ranked' };
const GIVEN = { person: 'Labelled', guess: 'Accepted as', ranking: 'Ranked as' };
const DOUBTS: Record<Doubt, string> = { unsure: 'It is unsure.', unfamiliar: 'This is unlike what it learned from.' };

export function AnswerLine({
  picture: { given, prediction, doubt },
  scale,
}: {
  picture: SortedPicture;
  scale: Scale;
}): ReactElement {
  return (
    <span>
      {given && (
        <>
          {GIVEN[given.by]} <b className="font-semibold text-ink">{scale.levels[given.level].label}</b>.{' '}
        </>
      )}
      The model says <b className="font-semibold text-ink">{headline(prediction, scale)}</b>, probably{' '}
      {intervalText(prediction, scale)}. {doubt && DOUBTS[doubt]}
    </span>
  );
}
