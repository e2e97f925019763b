import { useCallback } from 'react';
import { useGuesser } from '@/app/_state/guesser';
import { isUnfamiliar, overlapOf, type Box } from '@/lib/ordinal/basics';
import { findStored, type BoxedPicture } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';

/** A proposal that overlaps a box by this is of an object that has one. */
const TAKEN = 0.3;

export interface Proposal {
  /** Negative, unlike an item's id. */
  key: number;
  region: Box;
  level?: number;
}

/** What the model finds on a picture that is not complete, beside the boxes that it has. */
export function useProposals({ hash, complete, boxes }: BoxedPicture): Proposal[] {
  const model = useGuesser()?.model;
  const { value = [] } = useLoaded(
    useCallback(async () => (model?.objects && !complete ? findStored(model, hash) : []), [model, hash, complete]),
  );
  return value
    .map(({ region, prediction }, i) => ({
      key: -1 - i,
      region,
      level: isUnfamiliar(prediction) ? undefined : prediction.level,
    }))
    .filter(({ region }) => boxes.every((box) => overlapOf(box.region, region) < TAKEN));
}
