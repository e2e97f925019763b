'use client';
import type { ReactElement, ReactNode } from 'react';
import { ChevronLeft, ChevronRight, ScanFace, ScanSearch } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import type { Model } from '../../ordinal';
import type { StageSize } from '../../ui/stage';
import { CameraView } from '../camera/camera-view';
import type { LivePredictions } from '../hooks/use-live-predictions';
import { Timeline } from '../video/timeline';
import type { Moment } from '../video/use-moments';
import { isVideo } from '../video/video-file';
import { VideoView } from '../video/video-view';
import { useSay } from '../words';
import { FaceBoxes } from './face-boxes';
import { FacePicker } from './face-picker';
import type { PictureResult, ShownPrediction } from './picture-result';
import { PictureView } from './picture-view';
import type { PredictorInput } from './use-input';

interface InputViewProps {
  input: PredictorInput;
  model?: Model;
  live: LivePredictions;
  moments: readonly Moment[];
  result?: PictureResult;
  chosen?: ShownPrediction;
}

function seek(video: HTMLVideoElement, time: number): void {
  video.currentTime = time;
}

/** The camera, a video or a picture, with its faces or objects. */
export function InputView({ input, model, live, moments, result, chosen }: InputViewProps): ReactElement {
  const say = useSay();
  const { camera, cameraOn, file, video, paused, picture, update } = input;
  const mirrored = cameraOn && camera.mirrored;
  const shown = video ? { element: video, size: { width: video.videoWidth, height: video.videoHeight } } : picture;
  const onChoose = (faceId: number): void => update({ faceId });
  const overlay = (size: StageSize): ReactNode =>
    model &&
    result &&
    (model.faces || model.objects || model.region) && (
      <FaceBoxes
        result={result}
        scale={model.scale}
        size={size}
        mirrored={mirrored}
        chosen={chosen}
        onChoose={onChoose}
      />
    );
  return (
    <>
      {!file ? (
        <CameraView camera={camera} paused={paused} overlay={overlay} />
      ) : isVideo(file) ? (
        <VideoView
          file={file}
          playing={!paused && live.time !== undefined}
          overlay={overlay}
          onOpen={(fileVideo) => update({ fileVideo, unplayable: !fileVideo })}
          onEnd={() => update({ paused: true })}
        />
      ) : (
        <PictureView
          picture={file}
          waiting={!model}
          result={result}
          shown={picture}
          overlay={overlay}
          onLoad={(loaded) => update({ picture: loaded })}
        />
      )}
      {model && file && video && live.time !== undefined && (
        <Timeline
          video={video}
          name={file.name}
          model={model}
          time={live.time}
          moments={moments}
          onSeek={(time) => seek(video, time)}
        />
      )}
      {model && chosen && result?.kind === 'predicted' && result.predictions.length > 1 && (
        <FacePicker
          label={say(model.objects ? 'objects' : 'faces')}
          predictions={result.predictions}
          scale={model.scale}
          rule={model.savedRule}
          shown={shown}
          coloured={file !== undefined && video !== undefined}
          mirrored={mirrored}
          chosen={chosen}
          onChoose={onChoose}
        />
      )}
    </>
  );
}

interface EmptyStageProps {
  faces: boolean;
  /** Shown in the icon's place. */
  examples?: ReactNode;
}

export function EmptyStage({ faces, examples }: EmptyStageProps): ReactElement {
  const say = useSay();
  const Icon = faces ? ScanFace : ScanSearch;
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-3 rounded-xl border border-dashed border-edge/70 bg-sunken px-3 py-6 text-center">
      {examples || <Icon strokeWidth={1.1} className="size-12 text-accent @2xl:size-20" />}
      <p className="max-w-80 text-sm text-muted">
        {examples
          ? 'Pick an example, use the camera, or choose, drop or paste pictures. They stay on this device.'
          : say('empty')}
      </p>
    </div>
  );
}

/** The name of the file on the stage, and the way through a batch. */
export function FileCaption({ input: { file, files, index, show } }: { input: PredictorInput }): ReactElement {
  const say = useSay();
  const step = (by: number): void => show((index + by + files.length) % files.length);
  return (
    <div className="-mb-1.5 flex items-center gap-1 text-xs text-muted">
      <p className="min-w-0 flex-1 wrap-anywhere">{file?.name}</p>
      {files.length > 1 && (
        <>
          <PlainButton
            size="small"
            variant="quiet"
            icon={ChevronLeft}
            title={say('previousFile')}
            onClick={() => step(-1)}
          />
          <p className="font-semibold text-ink tabular-nums">
            {say('progress', { done: index + 1, all: files.length })}
          </p>
          <PlainButton
            size="small"
            variant="quiet"
            icon={ChevronRight}
            title={say('nextFile')}
            onClick={() => step(1)}
          />
        </>
      )}
    </div>
  );
}
