import { useEffect, useState } from 'react';
import { closeCamera, openCamera, type CameraChoice, type OpenCamera } from './open-camera';
import { CAMERA_PROBLEMS, cameraProblem, type CameraProblem } from './problems';
import { usePageVisible } from './use-page-visible';

export interface Camera {
  status: 'off' | 'starting' | 'on';
  /** Why the last start failed. */
  problem?: CameraProblem;
  open?: OpenCamera;
  /** The element of the CameraView, once it has frames. */
  video?: HTMLVideoElement;
  /** Only the view is mirrored, never the frames. */
  mirrored: boolean;
  start: (choice?: CameraChoice) => void;
  stop: () => void;
  setMirrored: (mirrored: boolean) => void;
  /** For CameraView. */
  setVideo: (video: HTMLVideoElement | undefined) => void;
}

/** Owns one camera. It is released while the tab is hidden, and for good when the component goes. */
export function useCamera(facing: 'user' | 'environment' = 'user'): Camera {
  const [choice, setChoice] = useState<CameraChoice>();
  const [open, setOpen] = useState<OpenCamera>();
  const [problem, setProblem] = useState<CameraProblem>();
  const [video, setVideo] = useState<HTMLVideoElement>();
  const [mirrored, setMirrored] = useState<boolean>();
  const visible = usePageVisible();

  useEffect(() => {
    if (!choice || !visible) return;
    let wanted = true;
    const fail = (cause: CameraProblem): void => {
      if (!wanted) return;
      setProblem(cause);
      setChoice(undefined);
    };
    const opening = openCamera(choice);
    opening.then(
      (camera) => {
        camera.stream.getVideoTracks()[0].addEventListener('ended', () => fail(CAMERA_PROBLEMS.lost));
        if (wanted) setOpen(camera);
      },
      (error: unknown) => fail(cameraProblem(error)),
    );
    return () => {
      wanted = false;
      opening.then(closeCamera, () => undefined);
      setOpen(undefined);
    };
  }, [choice, visible]);

  return {
    status: !choice ? 'off' : open && video ? 'on' : 'starting',
    problem,
    open,
    video: choice && open && video,
    mirrored: mirrored ?? open?.facing !== 'environment',
    start: (next = { facing }) => {
      setProblem(undefined);
      setMirrored(undefined);
      setChoice(next);
    },
    stop: () => {
      setProblem(undefined);
      setChoice(undefined);
    },
    setMirrored,
    setVideo,
  };
}
