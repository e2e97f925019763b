import type { ReactElement, ReactNode } from 'react';
import type { Model } from '@/lib/ordinal';
import { Answer } from './answer';
import { FacePicker } from './face-picker';
import { NumberLine } from './number-line';
import type { PictureResult, ShownPrediction } from './picture-result';
import { NoAnswer } from './no-answer';

const BACKENDS = { webgl: 'WebGL', wasm: 'WebAssembly' };

interface ReadoutProps {
  model?: Model;
  pending?: ReactNode;
  result?: PictureResult;
  /** The one of the result's predictions to show in full. */
  prediction?: ShownPrediction;
  /** The picture's name. The camera has none. */
  name?: string;
  /** The prediction changes many times a second, which a screen reader must not announce. */
  moving: boolean;
  rate?: number;
  onChooseFace: (id: number) => void;
}

/** The side of the predictor that holds the answer. */
export function Readout(props: ReadoutProps): ReactElement {
  const { model, pending, result, prediction, name, moving, rate, onChooseFace } = props;
  const unread = result?.kind === 'predicted' ? result.small.length : 0;
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-1 flex-col gap-2">
        <p aria-hidden className="eyebrow">
          Prediction
        </p>
        <div
          role="status"
          aria-label="Prediction"
          aria-live={moving ? 'off' : 'polite'}
          className="flex flex-col gap-3"
        >
          {model && prediction && <Answer prediction={prediction} model={model} />}
          {result && result.kind !== 'predicted' && <NoAnswer result={result} name={name} />}
        </div>
        {!model && pending}
        {model && !result && (
          <p className="font-display text-2xl text-muted">
            {moving || name ? 'Looking…' : 'The answer will appear here, with how sure it is.'}
          </p>
        )}
        {model && prediction && result?.kind === 'predicted' && result.predictions.length > 1 && (
          <FacePicker
            predictions={result.predictions}
            scale={model.scale}
            chosen={prediction}
            onChoose={onChooseFace}
          />
        )}
        {unread > 0 && (
          <p className="text-xs text-muted">
            {unread === 1 ? 'One more face is' : `${unread} more faces are`} too small to read.
          </p>
        )}
      </div>
      {model && (
        <>
          <NumberLine scale={model.scale} prediction={prediction} />
          <p className="border-t border-line pt-3 text-xs text-muted tabular-nums">
            Running on {BACKENDS[model.backend]}
            {rate !== undefined && ` at ${rate.toFixed(rate < 10 ? 1 : 0)} frames a second`}
            {model.backendNote && <span className="mt-1 block">{model.backendNote}</span>}
          </p>
        </>
      )}
    </div>
  );
}
