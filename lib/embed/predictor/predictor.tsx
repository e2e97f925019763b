'use client';
import { useEffect, useEffectEvent, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { DropZone } from '@/lib/ui/drop-zone';
import { ChevronLeft } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { PlainButton } from '@/lib/ui/plain-button';
import { usePastedFiles } from '@/lib/ui/use-pasted-files';
import { useWhenHidden } from '@/lib/ui/use-when-hidden';
import type { Model, Prediction } from '@/lib/ordinal';
import { useLivePredictions } from '../hooks/use-live-predictions';
import { useMoments } from '../video/use-moments';
import { useSay } from '../words';
import { EmptyStage, FileCaption, InputView } from './input-view';
import { PictureList } from './picture-list';
import { resultOf, type PictureResult, type ShownPrediction } from './picture-result';
import { Readout } from './readout';
import { Toolbar } from './toolbar';
import { useInput } from './use-input';
import { usePictureResults } from './use-picture-results';

interface PredictorProps {
  /** While there is none, the camera still starts and pictures wait for it. */
  model: Model | undefined;
  /** The same for a model that was closed and opened again, so that what it has read is kept. */
  modelKey?: unknown;
  /** Shown beside the picture while there is no model: its progress, or why it failed. */
  pending?: ReactNode;
  /** Shown right above the picture, where a small screen scrolls to. */
  notice?: ReactNode;
  /** Takes files that are pasted or dropped anywhere on the page. */
  wholePage?: boolean;
  /** It stands beside other work, so its buttons are quieter. */
  compact?: boolean;
  /** Pictures to try at once: large on the empty stage, and small beside the buttons after that. */
  examples?: (take: (file: File) => void, size: 'large' | 'small') => ReactNode;
  /** A picture from the page, which goes on the stage whenever it changes. */
  picture?: File;
  /** For visitors, who need not know what the model runs on. */
  hidesEngine?: boolean;
  /** Told when the user gives pictures of their own, or goes `back` to them from an example. */
  onOwnFiles?: (back: boolean) => void;
  /** Told of each answer that is shown. */
  onPrediction?: (prediction: Prediction) => void;
}

/** A model's answers for the camera, pictures and videos. It lays itself out by its own width. */
export function Predictor(props: PredictorProps): ReactElement {
  const {
    model,
    modelKey = model,
    pending,
    notice,
    wholePage = false,
    compact = false,
    examples,
    picture,
    hidesEngine,
    onOwnFiles,
    onPrediction,
  } = props;
  const say = useSay();
  const input = useInput(model?.faces === false ? 'environment' : 'user');
  const { camera, cameraOn, files, file, video, paused } = input;
  const batch = usePictureResults(model, modelKey, files);
  const live = useLivePredictions(model, video);
  const [view, setView] = useState<HTMLDivElement | null>(null);

  function bringIntoView(): void {
    // The button that was pressed is about to leave the stage, and would take the focus with it.
    if (view?.matches(':focus-within')) view.focus({ preventScroll: true });
    // On a small screen, the answer would be out of sight. The page can scroll that far once the picture is laid out.
    if (!compact && (view?.getBoundingClientRect().top ?? 0) > 0.45 * innerHeight)
      requestAnimationFrame(() => view?.scrollIntoView({ block: 'start' }));
  }
  function takeOwn(taken: File[]): void {
    onOwnFiles?.(false);
    input.take(taken);
    bringIntoView();
  }
  function takeExample(example: File): void {
    input.takeExample(example);
    bringIntoView();
  }
  function goBack(): void {
    onOwnFiles?.(true);
    input.back?.();
    bringIntoView();
  }
  usePastedFiles(takeOwn, wholePage);
  const takeGiven = useEffectEvent(input.take);
  useEffect(() => {
    if (picture) takeGiven([picture]);
  }, [picture]);
  useWhenHidden(cameraOn || (video && !paused) ? view : null, () => {
    camera.stop();
    input.update({ paused: true });
  });

  const faces = model?.faces ?? false;
  const frameResult = useMemo(() => resultOf(live.predictions, faces), [live.predictions, faces]);
  const moments = useMoments(
    file,
    modelKey,
    live.time === undefined ? undefined : { time: live.time, result: frameResult },
  );
  function currentResult(): PictureResult | undefined {
    if (input.unplayable) return { kind: 'refused', message: say('unplayable') };
    if (live.error) return { kind: 'failed', message: live.error.message };
    if (live.time !== undefined) return frameResult;
    const read = file && batch.results.at(input.index);
    return read?.kind === 'video' ? undefined : read;
  }
  const result = currentResult();
  const predictions = result?.kind === 'predicted' ? result.predictions : [];
  const prediction = predictions.find(({ id }) => id === input.faceId) ?? predictions.at(0);

  const tell = useEffectEvent(({ id, ...shown }: ShownPrediction) => onPrediction?.(shown));
  useEffect(() => {
    if (prediction) tell(prediction);
  }, [prediction]);

  function choose(index: number): void {
    input.show(index);
    view?.scrollIntoView({ block: 'start' });
  }
  return (
    <DropZone
      hint={say('dropHere')}
      unreadableText={say('unreadableFolder')}
      wholePage={wholePage}
      onFiles={takeOwn}
      className="@container flex flex-col gap-3"
    >
      <Toolbar input={input} compact={compact} onFiles={takeOwn}>
        {file && examples?.(takeExample, 'small')}
      </Toolbar>
      {camera.problem && (
        <Notice tone="error" title={camera.problem.title}>
          {camera.problem.message} {say('worksWithoutCamera')}
        </Notice>
      )}
      <div
        ref={setView}
        tabIndex={-1}
        className="grid outline-none scroll-mt-3 grid-cols-1 gap-5 @xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] @4xl:gap-8"
      >
        <div className="flex min-w-0 flex-col gap-3">
          {input.back && (
            <PlainButton size="small" icon={ChevronLeft} className="self-start" onClick={goBack}>
              Back to your own files
            </PlainButton>
          )}
          {notice}
          {file && <FileCaption input={input} />}
          {cameraOn || file ? (
            <InputView
              key={input.key}
              input={input}
              model={model}
              live={live}
              moments={moments}
              result={result}
              chosen={prediction}
            />
          ) : (
            <EmptyStage faces={faces} examples={examples?.(takeExample, 'large')} />
          )}
        </div>
        <Readout
          model={model}
          pending={pending}
          result={result}
          prediction={prediction}
          name={file?.name}
          isVideo={file !== undefined && video !== undefined}
          hidesEngine={hidesEngine}
          moving={(cameraOn || video !== undefined) && !paused}
          rate={paused ? undefined : live.rate}
          onRetry={video ? live.retry : batch.retry}
        />
      </div>
      {model && files.length > 1 && (
        <PictureList
          pictures={files}
          results={batch.results}
          model={model}
          chosen={file && input.index}
          onChoose={choose}
        />
      )}
    </DropZone>
  );
}
