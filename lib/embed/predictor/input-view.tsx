'use client';
import type { ReactElement, ReactNode } from 'react';
import type { StageSize } from '../../ui/stage';
import type { Model } from '../../ordinal';
import { CameraView } from '../camera/camera-view';
import type { LivePredictions } from '../hooks/use-live-predictions';
import { Timeline } from '../video/timeline';
import { isVideo } from '../video/video-file';
import { VideoView } from '../video/video-view';
import { FaceBoxes } from './face-boxes';
import { FacePicker } from './face-picker';
import type { PictureResult, ShownPrediction } from './picture-result';
import { PictureView } from './picture-view';
import type { PredictorInput } from './use-input';

const NONE: ShownPrediction[] = [];

interface InputViewProps {
  input: PredictorInput;
  model?: Model;
  live: LivePredictions;
  result?: PictureResult;
  chosen?: ShownPrediction;
}

function seek(video: HTMLVideoElement, time: number): void {
  video.currentTime = time;
}

/** The camera, a video or a picture, with its faces. */
export function InputView({ input, model, live, result, chosen }: InputViewProps): ReactElement {
  const { camera, cameraOn, file, video, paused, picture, update } = input;
  const mirrored = cameraOn && camera.mirrored;
  const shown = video ? { element: video, size: { width: video.videoWidth, height: video.videoHeight } } : picture;
  const onChoose = (faceId: number): void => update({ faceId });
  const overlay = (size: StageSize): ReactNode =>
    model &&
    result &&
    (model.faces || model.region) && (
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
          scale={model.scale}
          time={live.time}
          predictions={result?.kind === 'predicted' ? result.predictions : NONE}
          onSeek={(time) => seek(video, time)}
        />
      )}
      {model && chosen && result?.kind === 'predicted' && result.predictions.length > 1 && (
        <FacePicker
          predictions={result.predictions}
          scale={model.scale}
          shown={shown}
          mirrored={mirrored}
          chosen={chosen}
          onChoose={onChoose}
        />
      )}
    </>
  );
}
