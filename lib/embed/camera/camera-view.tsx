'use client';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { classes } from '@/lib/ui/classes';
import { Stage, type StageSize } from '@/lib/ui/stage';
import type { Camera } from './use-camera';
import { useSay } from '../words';

interface CameraViewProps {
  camera: Camera;
  paused?: boolean;
  /** Draws over the frame, given its size in pixels. */
  overlay?: (size: StageSize) => ReactNode;
}

export function CameraView({ camera, paused = false, overlay }: CameraViewProps): ReactElement {
  const { attach, video, mirrored, status } = camera;
  const say = useSay();
  const [size, setSize] = useState<StageSize>();

  useEffect(() => {
    if (paused) video?.pause();
    // It rejects only when the stream is taken away meanwhile.
    else video?.play().catch(() => undefined);
  }, [paused, video]);

  return (
    <Stage size={size} caption={status === 'on' ? undefined : say('waitingForCamera')}>
      <video
        ref={attach}
        aria-label={say('liveView')}
        className={classes('size-full', mirrored && '-scale-x-100')}
        onResize={({ currentTarget: { videoWidth: width, videoHeight: height } }) =>
          width && setSize({ width, height })
        }
      />
      {status === 'on' && size && overlay?.(size)}
    </Stage>
  );
}
