import { useState } from 'react';
import { useCamera, type Camera } from '../camera/use-camera';
import type { Shown } from './picture-view';

/** What belongs to one showing of one file or of the camera. */
interface Showing {
  /** Differs from one showing to the next. */
  key: number;
  /** The file's place in the batch. */
  index: number;
  paused: boolean;
  faceId?: number;
  picture?: Shown;
  fileVideo?: HTMLVideoElement;
  unplayable?: boolean;
}

export interface PredictorInput extends Omit<Showing, 'fileVideo'> {
  camera: Camera;
  cameraOn: boolean;
  /** The batch, which stays while the camera runs. */
  files: readonly File[];
  /** The one on the stage. */
  file?: File;
  /** The camera's or a file's, once it has frames. */
  video?: HTMLVideoElement;
  take: (files: File[]) => void;
  show: (index: number) => void;
  startCamera: () => void;
  update: (change: Partial<Showing>) => void;
}

/** What the predictor looks at: the camera, or one file of a batch. */
export function useInput(facing: 'user' | 'environment'): PredictorInput {
  const camera = useCamera(facing);
  const [files, setFiles] = useState<readonly File[]>([]);
  const [{ fileVideo, ...showing }, setShowing] = useState<Showing>({ key: 0, index: 0, paused: false });
  const cameraOn = camera.status !== 'off';
  const update = (change: Partial<Showing>): void => setShowing((now) => ({ ...now, ...change }));
  const restart = (index: number): void => setShowing(({ key }) => ({ key: key + 1, index, paused: false }));

  function show(index: number): void {
    camera.stop();
    restart(index);
  }
  return {
    ...showing,
    camera,
    cameraOn,
    files,
    file: cameraOn ? undefined : files.at(showing.index),
    video: cameraOn ? camera.video : fileVideo,
    take(taken) {
      setFiles(taken);
      show(0);
    },
    show,
    startCamera() {
      restart(showing.index);
      camera.start();
    },
    update,
  };
}
