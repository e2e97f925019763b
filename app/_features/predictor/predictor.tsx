'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { DropZone } from '@/app/_ui/drop-zone';
import { FileInput } from '@/app/_ui/file-input';
import { Camera, CameraOff, ImageUp, Pause, Play } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import type { StageSize } from '@/app/_ui/stage';
import { useHydrated } from '@/app/_ui/use-hydrated';
import { usePastedFiles } from '@/app/_ui/use-pasted-files';
import type { Model } from '@/lib/ordinal';
import { CameraControls } from '../camera/camera-controls';
import { CameraView } from '../camera/camera-view';
import { useCamera } from '../camera/use-camera';
import { EmptyStage } from './empty-stage';
import { FaceBoxes } from './face-boxes';
import { PictureList } from './picture-list';
import { PictureView } from './picture-view';
import { Readout } from './readout';
import { useLive } from './use-live';
import { usePictureResults } from './use-picture-results';

interface PredictorProps {
  /** While there is none, the camera still starts and pictures wait for it. */
  model: Model | undefined;
  /** Shown beside the picture while there is no model: its progress, or why it failed. */
  pending?: ReactNode;
  /** Takes pictures pasted anywhere on the page. */
  paste?: boolean;
  /** It stands beside other work, so its buttons are quieter. */
  compact?: boolean;
}

/** A model's answers for the camera or for pictures. It lays itself out by its own width, and imports nothing of Next. */
export function Predictor({ model, pending, paste = false, compact = false }: PredictorProps): ReactElement {
  const camera = useCamera(model?.faces === false ? 'environment' : 'user');
  const [paused, setPaused] = useState(false);
  const [pictures, setPictures] = useState<readonly File[]>([]);
  const [shown, setShown] = useState(0);
  const [faceId, setFaceId] = useState<number>();
  const hydrated = useHydrated();
  const results = usePictureResults(model, pictures);
  const live = useLive(model, camera.video, paused);

  const grow = compact ? 'grow' : undefined;
  const cameraOn = camera.status !== 'off';
  const picture: File | undefined = pictures[shown];
  const result = cameraOn ? live?.result : results.at(shown);
  const predictions = result?.kind === 'predicted' ? result.predictions : [];
  const prediction = predictions.find(({ id }) => id === faceId) ?? predictions.at(0);

  function show(index: number): void {
    setShown(index);
    setFaceId(undefined);
  }
  function take(files: File[]): void {
    camera.stop();
    setPictures(files);
    show(0);
  }
  function startCamera(): void {
    take([]);
    setPaused(false);
    camera.start();
  }
  usePastedFiles(take, paste);

  const overlay = (size: StageSize): ReactNode =>
    model &&
    result &&
    (model.faces || model.region) && (
      <FaceBoxes
        result={result}
        scale={model.scale}
        size={size}
        mirrored={cameraOn && camera.mirrored}
        chosen={prediction}
      />
    );

  return (
    <DropZone hint="Drop pictures to read them" onFiles={take} className="@container flex flex-col gap-5">
      <div className="grid grid-cols-1 gap-5 @2xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] @4xl:gap-8">
        <div className="flex min-w-0 flex-col gap-3">
          {cameraOn ? (
            <CameraView camera={camera} paused={paused} overlay={overlay} />
          ) : picture ? (
            <PictureView picture={picture} result={result} overlay={overlay} />
          ) : (
            <EmptyStage faces={model?.faces ?? false} paste={paste} />
          )}
          <div className="flex flex-wrap gap-2">
            <Button
              variant={cameraOn || compact ? 'secondary' : 'primary'}
              icon={cameraOn ? CameraOff : Camera}
              className={grow}
              isDisabled={!hydrated}
              onPress={cameraOn ? camera.stop : startCamera}
            >
              {cameraOn ? 'Stop camera' : 'Start camera'}
            </Button>
            <FileInput
              label="Try a picture"
              icon={ImageUp}
              className={grow}
              accept="image/*,.heic,.heif"
              multiple
              onFiles={take}
            />
            {camera.status === 'on' && (
              <Button icon={paused ? Play : Pause} onPress={() => setPaused(!paused)}>
                {paused ? 'Resume' : 'Pause'}
              </Button>
            )}
            <CameraControls camera={camera} />
          </div>
          {camera.problem && (
            <Notice tone="error" title={camera.problem.title}>
              {camera.problem.message} Pictures work without a camera.
            </Notice>
          )}
        </div>
        <Readout
          model={model}
          pending={pending}
          result={result}
          prediction={prediction}
          name={picture?.name}
          moving={cameraOn && !paused}
          rate={paused ? undefined : live?.rate}
          onChooseFace={setFaceId}
        />
      </div>
      {model && pictures.length > 1 && (
        <PictureList pictures={pictures} results={results} scale={model.scale} chosen={shown} onChoose={show} />
      )}
    </DropZone>
  );
}
