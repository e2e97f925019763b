import { useEffect, useState } from 'react';
import type { Model, TrackedFace } from '@/lib/ordinal';
import { followVideo, type LiveFrame } from '../video/follow-video';

export interface LivePredictions extends Omit<Partial<LiveFrame>, 'predictions'> {
  /** A face model gives each face, largest first, and any other model one prediction. */
  predictions: TrackedFace[];
  /** It ends the predictions, until `retry`. */
  error?: Error;
  retry: () => void;
}

const NONE: TrackedFace[] = [];

/** Steady predictions for what a video shows: a camera or a file. A paused video keeps its last ones. */
export function useLivePredictions(
  model: Model | undefined,
  video: HTMLVideoElement | null | undefined,
): LivePredictions {
  const [attempt, setAttempt] = useState(0);
  const [live, setLive] = useState<{ model: Model; video: HTMLVideoElement; frame?: LiveFrame; error?: Error }>();

  useEffect(() => {
    if (!model || !video) return;
    const unwanted = new AbortController();
    const { signal } = unwanted;
    followVideo(model, video, signal, (frame) => setLive({ model, video, frame })).catch(
      (error: Error) => signal.aborted || setLive({ model, video, error }),
    );
    return () => {
      unwanted.abort();
      setLive(undefined);
    };
  }, [model, video, attempt]);

  const { frame, error } = (live?.model === model && live?.video === video && live) || {};
  return { predictions: NONE, ...frame, error, retry: () => setAttempt(attempt + 1) };
}
