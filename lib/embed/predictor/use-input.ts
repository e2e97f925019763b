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
  /** Puts the user's own files aside. */
  takeExample: (file: File) => void;
  /** Brings them back, while an example has their place. */
  back?: () => void;
  show: (index: number) => void;
  startCamera: () => void;
  update: (change: Partial<Showing>) => void;
}

/** What the predictor looks at: the camera, or one file of a batch. */
export function useInput(facing: 'user' | 'environment'): PredictorInput {
  const camera = useCamera(facing);
  const [own, setOwn] = useState<readonly File[]>([]);
  /** `left` is the place in the user's own files that it took. */
  const [example, setExample] = useState<{ files: readonly File[]; left: number }>();
  const files = example?.files ?? own;
  const [{ fileVideo, ...showing }, setShowing] = useState<Showing>({ key: 0, index: 0, paused: false });
  const cameraOn = camera.status !== 'off';
  const update = (change: Partial<Showing>): void => setShowing((now) => ({ ...now, ...change }));
  const restart = (index: number): void => setShowing(({ key }) => ({ key: key + 1, index, paused: false }));

  function show(index: number): void {
    camera.stop();
    restart(index);
  }
  function take(taken: readonly File[], index = 0): void {
    setOwn(taken);
    setExample(undefined);
    show(index);
  }
  return {
    ...showing,
    camera,
    cameraOn,
    files,
    file: cameraOn ? undefined : files.at(showing.index),
    video: cameraOn ? camera.video : fileVideo,
    take,
    takeExample(file) {
      setExample({ files: [file], left: example?.left ?? showing.index });
      show(0);
    },
    back: example && own.length > 0 ? () => take(own, example.left) : undefined,
    show,
    startCamera() {
      restart(showing.index);
      camera.start();
    },
    update,
  };
}
