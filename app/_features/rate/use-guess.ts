import { useCallback } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import type { Guesser } from '@/app/_state/guesser';
import { differenceText, isUnfamiliar, intervalText, percent } from '@/lib/ordinal/wording';
import { predictStored, type LabelledItem } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';

export interface Guess {
  level: number;
  label: string;
  /** How far to trust it. */
  remark: string;
}

export function useGuess(
  guesser: Guesser | undefined,
  picture: LabelledItem | undefined,
): { value?: Guess; failure?: string } {
  const { model, run } = guesser ?? {};
  const { hash, region, name = '' } = picture ?? {};
  return useLoaded(
    useCallback(async () => {
      if (!model || !run || hash === undefined) return undefined;
      const prediction = await predictStored(model, run, { hash, region, name });
      const { level, label, probabilities } = prediction;
      const sure =
        probabilities.length > SHORT_SCALE
          ? `probably ${intervalText(prediction, run.scale)}`
          : `${percent(probabilities[level])} sure`;
      return { level, label, remark: isUnfamiliar(prediction) ? differenceText(prediction.differs) : sure };
    }, [model, run, hash, region, name]),
  );
}
