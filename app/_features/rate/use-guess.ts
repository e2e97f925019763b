import { useCallback } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import { useProject, useResults, useRunModel } from '@/app/_state/studio';
import type { Model } from '@/lib/ordinal';
import { differenceText, isUnfamiliar, intervalText, percent } from '@/lib/ordinal/wording';
import { hasScaleOf, predictStored, type LabelledItem, type Run } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';

export interface Guesser {
  model: Model;
  run: Run;
}

/** The run's model, while it answers on the project's scale. */
export function useGuesser(): Guesser | undefined {
  const model = useRunModel();
  const project = useProject();
  const run = useResults()?.run;
  return model && run && hasScaleOf(project, run) ? { model, run } : undefined;
}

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
  const hash = picture?.hash;
  return useLoaded(
    useCallback(async () => {
      if (!model || !run || hash === undefined) return undefined;
      const prediction = await predictStored(model, run, { hash });
      const { level, label, probabilities } = prediction;
      const sure =
        probabilities.length > SHORT_SCALE
          ? `probably ${intervalText(prediction, run.scale)}`
          : `${percent(probabilities[level])} sure`;
      return { level, label, remark: isUnfamiliar(prediction) ? differenceText(prediction.differs) : sure };
    }, [model, run, hash]),
  );
}
