import { useEffect, useState } from 'react';
import type { Model } from '@/lib/ordinal';
import { nextFrame } from '../camera/frames';
import { failure, resultOf, type PictureResult } from './picture-result';

/** The frame rate is the mean over this many of the latest frames. */
const WINDOW = 12;

export interface Live {
  result: PictureResult;
  /** Frames read per second. Absent until there are two. */
  rate?: number;
}

/** Reads the video as fast as the model can, one frame at a time. A pause keeps the last prediction. */
export function useLive(
  model: Model | undefined,
  video: HTMLVideoElement | undefined,
  paused: boolean,
): Live | undefined {
  const [live, setLive] = useState<Live & { model: Model; stream: MediaProvider | null }>();

  useEffect(() => {
    if (!model || !video || paused) return;
    let wanted = true;
    const source = { model, stream: video.srcObject };
    const tracker = model.track();
    const follow = async (): Promise<void> => {
      let times: number[] = [];
      while (wanted) {
        // Side by side, so that a slow model never also waits for the camera.
        const [found] = await Promise.all([tracker.next(video), nextFrame(video)]);
        times = [...times.slice(-WINDOW), performance.now()];
        const span = times[times.length - 1] - times[0];
        const rate = span > 0 ? (1000 * (times.length - 1)) / span : undefined;
        if (wanted) setLive({ ...source, result: resultOf(found, model.faces), rate });
      }
    };
    follow().catch((error: unknown) => wanted && setLive({ ...source, result: failure(error) }));
    return () => {
      wanted = false;
      tracker.dispose();
    };
  }, [model, video, paused]);

  return video && live?.model === model && live?.stream === video.srcObject ? live : undefined;
}
