import type { ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import { countText, differenceText, guessText, intervalText, isUnfamiliar } from '@/lib/ordinal/wording';
import type { Sorted } from '@/lib/studio';
import type { CorrectedPicture } from './use-corrected';

export type SortedPicture = Sorted<CorrectedPicture>;

export const GIVERS = { person: 'yours', guess: 'accepted', ranking: 'ranked' };
const GIVEN = { person: 'Labelled', guess: 'Accepted as', ranking: 'Ranked as' };

export function isUncleared({ prediction, objects = [prediction] }: SortedPicture): boolean {
  return objects.some(({ rule = 'no' }) => rule !== 'no');
}

export function AnswerLine({
  picture: { given, prediction, objects, doubt },
  scale,
}: {
  picture: SortedPicture;
  scale: Scale;
}): ReactElement {
  const guess = guessText(prediction, scale);
  const interval = intervalText(prediction, scale);
  const answer = <b className="font-semibold text-ink">{guess}</b>;
  return (
    <span>
      {objects && `${countText(objects, scale)}. It is sorted by the largest. `}
      {given && (
        <>
          {GIVEN[given.by]} <b className="font-semibold text-ink">{scale.levels[given.level].label}</b>.{' '}
        </>
      )}
      {isUnfamiliar(prediction) ? (
        <>
          This is {differenceText(prediction.differs)}. The model can only guess {answer}.
        </>
      ) : (
        <>
          The model says {answer}
          {interval !== guess && `, probably ${interval}`}. {doubt === 'unsure' && 'It is unsure. '}
          {prediction.rule && `The rule ${prediction.rule === 'yes' ? 'flags' : 'clears'} it.`}
        </>
      )}
    </span>
  );
}
