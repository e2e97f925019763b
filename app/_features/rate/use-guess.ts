import { useCallback, useState } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import type { Guesser } from '@/app/_state/guesser';
import { useProject } from '@/app/_state/studio';
import { differenceText, isUnfamiliar, intervalText, percent } from '@/lib/ordinal/wording';
import { hasScaleOf, predictStored, type LabelledItem, type Run } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';

export interface Guess {
  level: number;
  label: string;
  /** How far to trust it. */
  remark: string;
}

/** A picture keeps its guess until a new model has given its own, so that Enter never finds it gone. */
export function useGuess(
  guesser: Guesser | undefined,
  picture: LabelledItem | undefined,
): { value?: Guess; failure?: string } {
  const { model, run } = guesser ?? {};
  const { hash, region, name = '' } = picture ?? {};
  const project = useProject();
  const [kept, setKept] = useState<{ id?: number; run: Run; value: Guess }>();
  const loaded = useLoaded(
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
  const { value, failure } = loaded;
  if (value && run && value !== kept?.value) setKept({ id: picture?.id, run, value });
  const stands = !value && !failure && kept && kept.id === picture?.id && hasScaleOf(project, kept.run);
  return stands ? { value: kept.value } : loaded;
}
