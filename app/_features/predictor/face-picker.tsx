import type { ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';
import type { ShownPrediction } from './picture-result';
import { headline, intervalText } from '@/lib/ordinal/wording';

interface FacePickerProps {
  predictions: readonly ShownPrediction[];
  scale: Scale;
  chosen: ShownPrediction;
  onChoose: (id: number) => void;
}

/** Every face's prediction. Choosing one puts it on the number line. */
export function FacePicker({ predictions, scale, chosen, onChoose }: FacePickerProps): ReactElement {
  return (
    <div role="group" aria-label="Faces" className="flex flex-wrap gap-1.5">
      {predictions
        .toSorted((a, b) => a.id - b.id)
        .map((prediction) => (
          <button
            key={prediction.id}
            type="button"
            aria-pressed={prediction === chosen}
            className="min-h-8 cursor-pointer rounded-full border border-line px-3 text-sm font-medium tabular-nums hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent-soft"
            onClick={() => onChoose(prediction.id)}
          >
            {headline(prediction, scale)}
            <span className="sr-only">, likely {intervalText(prediction, scale)}</span>
          </button>
        ))}
    </div>
  );
}
