'use client';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { classes } from '@/app/_ui/classes';
import { Stage, type StageSize } from '@/app/_ui/stage';
import type { Camera } from './use-camera';

interface CameraViewProps {
  camera: Camera;
  paused?: boolean;
  /** Draws over the frame, given its size in pixels. */
  overlay?: (size: StageSize) => ReactNode;
}

export function CameraView({ camera, paused = false, overlay }: CameraViewProps): ReactElement {
  const { open, mirrored, setVideo, status } = camera;
  const element = useRef<HTMLVideoElement>(null);
  const [size, setSize] = useState<StageSize>();

  useEffect(() => {
    const video = element.current;
    if (!video || !open) return;
    video.srcObject = open.stream;
    return () => {
      video.srcObject = null;
      setVideo(undefined);
    };
  }, [open, setVideo]);

  useEffect(() => {
    if (status !== 'on') return;
    if (paused) element.current?.pause();
    // It rejects only when the stream is taken away meanwhile.
    else element.current?.play().catch(() => undefined);
  }, [paused, status]);

  return (
    <Stage size={size} caption={status === 'on' ? undefined : 'Waiting for the camera. Allow it if the browser asks.'}>
      <video
        ref={element}
        aria-label="Live view"
        autoPlay
        muted
        playsInline
        className={classes('size-full', mirrored && '-scale-x-100')}
        onResize={({ currentTarget: { videoWidth: width, videoHeight: height } }) =>
          width && setSize({ width, height })
        }
        onLoadedData={(event) => setVideo(event.currentTarget)}
      />
      {status === 'on' && size && overlay?.(size)}
    </Stage>
  );
}
