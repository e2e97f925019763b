import type { ReactElement, ReactNode } from 'react';
import { classes } from '@/lib/ui/classes';
import { Notice } from '@/lib/ui/notice';
import type { Model, Prediction } from '@/lib/ordinal';
import { verdictOf } from '@/lib/ordinal/basics';
import {
  countText,
  detailsOf,
  differenceText,
  flaggedText,
  headline,
  isUnfamiliar,
  likelierText,
  modelTitle,
  promiseText,
  verdictText,
} from '@/lib/ordinal/wording';
import { useSay, type SayWord } from '../words';
import { NoAnswer } from './notices';
import { NumberLine } from './number-line';
import type { LeftOut, PictureResult, ShownPrediction } from './picture-result';

const BACKENDS = { webgl: 'WebGL', wasm: 'WebAssembly' };

interface ReadoutProps {
  model?: Model;
  pending?: ReactNode;
  result?: PictureResult;
  /** The one of the result's predictions to show in full. */
  prediction?: ShownPrediction;
  /** The file's name. The camera has none. */
  name?: string;
  /** The prediction changes many times a second, which a screen reader must not announce. */
  moving: boolean;
  isVideo: boolean;
  rate?: number;
  hidesEngine?: boolean;
  onRetry: () => void;
}

/** One prediction in words: the answer, its interval, and a warning when the picture is unfamiliar. */
function Answer({ prediction, model }: { prediction: Prediction; model: Model }): ReactElement {
  const { scale, report, savedRule } = model;
  const say = useSay();
  const difference = differenceText(prediction.differs, say);
  const verdict = savedRule && verdictOf(savedRule, prediction);
  const answer = headline(prediction, scale, say);
  const likelier = likelierText(prediction, scale, report.metric, say);
  return (
    <>
      <p
        className={classes(
          'font-display leading-tight font-semibold tracking-tight wrap-anywhere tabular-nums',
          answer.length > 12 || isUnfamiliar(prediction) ? 'text-3xl' : 'text-5xl @4xl:text-6xl',
        )}
      >
        {answer}
      </p>{' '}
      {savedRule && verdict && (
        <Notice tone={verdict === 'no' ? 'success' : 'warning'} title={verdictText(savedRule, verdict, say)} />
      )}
      <dl className="text-sm">
        {detailsOf(prediction, scale, say).map(([term, value]) => (
          <div key={term} className="flex justify-between gap-4 border-t border-line py-2">
            <dt className="shrink-0 text-muted">{term} </dt>
            <dd className="text-right font-semibold wrap-anywhere tabular-nums">{value} </dd>
          </div>
        ))}
      </dl>
      {likelier && <p className="text-sm wrap-anywhere text-muted">{likelier}</p>}
      {report.method === 'optimistic' && <p className="text-sm text-muted">{say('optimistic')}</p>}
      {isUnfamiliar(prediction) ? (
        <Notice tone="warning" title={say('unfamiliarTitle', { difference })}>
          {say('unfamiliarHelp')}
        </Notice>
      ) : (
        (prediction.differs ?? 'otherwise') !== 'otherwise' && (
          <p className="text-sm text-muted">{say('differs', { difference })}</p>
        )
      )}
    </>
  );
}

function facesText(
  { predictions = [], small, unclear }: LeftOut & { predictions?: ShownPrediction[] },
  say: SayWord,
): string {
  const first = small.length > 0 ? say('smallFaces', { count: small.length }) : '';
  const second = unclear.length > 0 ? say('unclearFaces', { count: unclear.length }) : '';
  const kinds = first && second ? say('bothKinds', { first, second }) : first || second;
  const read = predictions.length > 1 ? `${say('facesRead', { count: predictions.length })} ` : '';
  return read + (kinds && say('leftOut', { kinds }));
}

/** The side of the predictor that holds the answer. */
export function Readout(props: ReadoutProps): ReactElement {
  const { model, pending, result, prediction, name, moving, isVideo, rate, hidesEngine, onRetry } = props;
  const say = useSay();
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-col gap-2">
        <p aria-hidden className="eyebrow">
          {say('prediction')}
        </p>
        <div
          role="status"
          aria-label={say('prediction')}
          aria-live={moving ? 'off' : 'polite'}
          className="flex flex-col gap-3"
        >
          {model?.objects && result?.kind === 'predicted' && (
            <p className="text-lg font-semibold wrap-anywhere">
              {countText(result.predictions, model.scale, say)}
              {flaggedText(model.savedRule, result.predictions, say)}{' '}
            </p>
          )}
          {model && prediction && <Answer prediction={prediction} model={model} />}
          {result && result.kind !== 'predicted' && (
            <NoAnswer result={result} name={name} isVideo={isVideo} onRetry={onRetry} />
          )}
          {result && 'small' in result && !model?.objects && (
            <p className="text-sm text-muted empty:hidden">{facesText(result, say)}</p>
          )}
        </div>
        {!model && pending}
        {model && !result && (
          <p className="font-display text-2xl text-muted">{say(moving || name ? 'looking' : 'noAnswerYet')}</p>
        )}
      </div>
      {model && (
        <>
          <NumberLine scale={model.scale} prediction={prediction} />
          <p className="border-t border-line pt-3 text-xs text-muted tabular-nums empty:hidden">
            {[modelTitle(model, say), model.note, model.savedRule && promiseText(model.savedRule, say)].map(
              (text, line) =>
                text && (
                  <span key={line} dir="auto" className="mb-1 block whitespace-pre-line wrap-anywhere">
                    {text}
                  </span>
                ),
            )}
            {!hidesEngine && `Running on ${BACKENDS[model.backend]}`}
            {!hidesEngine && rate !== undefined && ` at ${rate.toFixed(rate < 10 ? 1 : 0)} frames a second`}
            {!hidesEngine && model.backendNote && <span className="mt-1 block">{model.backendNote}</span>}
          </p>
        </>
      )}
    </div>
  );
}
