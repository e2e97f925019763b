import { useEffect, useState, useSyncExternalStore } from 'react';
import {
  cameraFault,
  closeCamera,
  openCamera,
  showCamera,
  type CameraChoice,
  type CameraFault,
  type CameraProblem,
  type OpenCamera,
} from './open-camera';
import { useSay } from '../words';

export interface Camera {
  status: 'off' | 'starting' | 'on';
  /** Why the last start failed. */
  problem?: CameraProblem;
  open?: OpenCamera;
  /** The `ref` of the `<video>` that shows the camera. */
  attach: (element: HTMLVideoElement | null) => void;
  /** That element, once it has frames. */
  video?: HTMLVideoElement;
  /** Only the view is mirrored, never the frames. */
  mirrored: boolean;
  start: () => void;
  /** Starts another camera in this one's place. */
  choose: (choice: CameraChoice) => void;
  stop: () => void;
  setMirrored: (mirrored: boolean) => void;
}

function subscribe(onChange: () => void): () => void {
  document.addEventListener('visibilitychange', onChange);
  return () => document.removeEventListener('visibilitychange', onChange);
}

function usePageVisible(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => document.visibilityState === 'visible',
    () => true,
  );
}

/** Owns one camera. It is released while the tab is hidden, and for good when the component goes. */
export function useCamera(facing: 'user' | 'environment' = 'user'): Camera {
  const [choice, setChoice] = useState<CameraChoice>();
  const [open, setOpen] = useState<OpenCamera>();
  const say = useSay();
  const [fault, setFault] = useState<CameraFault>();
  const [element, attach] = useState<HTMLVideoElement | null>(null);
  const [video, setVideo] = useState<HTMLVideoElement>();
  const [mirrored, setMirrored] = useState<boolean>();
  const visible = usePageVisible();

  useEffect(() => {
    if (!choice || !visible) return;
    let wanted = true;
    const fail = (cause: CameraFault): void => {
      if (!wanted) return;
      setFault(cause);
      setChoice(undefined);
    };
    const opening = openCamera(choice);
    opening.then(
      (camera) => {
        camera.stream.getVideoTracks()[0].addEventListener('ended', () => fail({ kind: 'Lost' }));
        if (wanted) setOpen(camera);
      },
      (error: unknown) => fail(cameraFault(error)),
    );
    return () => {
      wanted = false;
      opening.then(closeCamera, () => undefined);
      setOpen(undefined);
    };
  }, [choice, visible]);

  useEffect(() => {
    if (!element || !open) return;
    const hide = showCamera(open, element, () => setVideo(element));
    return () => {
      hide();
      setVideo(undefined);
    };
  }, [element, open]);

  function choose(next: CameraChoice): void {
    setFault(undefined);
    setMirrored(undefined);
    setChoice(next);
  }
  return {
    status: !choice ? 'off' : open && video ? 'on' : 'starting',
    problem: fault && {
      title: say(`camera${fault.kind}`),
      message: say(`camera${fault.kind}Help`, { cause: fault.cause ?? '' }),
    },
    open,
    attach,
    video: choice && open && video,
    mirrored: mirrored ?? open?.facing !== 'environment',
    start: () => choose({ facing }),
    choose,
    stop: () => {
      setFault(undefined);
      setChoice(undefined);
    },
    setMirrored,
  };
}
