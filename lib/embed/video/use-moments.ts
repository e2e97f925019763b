import { useState } from 'react';
import type { PictureResult } from '../predictor/picture-result';

/** So many moments of each second are kept. */
const RATE = 10;

export interface Moment {
  time: number;
  result: PictureResult;
}

const NONE: readonly Moment[] = [];

/** What has been read of each video under this `modelKey`, in the order of time. `now` is the latest of `file`. */
export function useMoments(file: File | undefined, modelKey: unknown, now?: Moment): readonly Moment[] {
  const [seen, setSeen] = useState<{ latest?: PictureResult; videos: Video[] }>({ videos: [] });
  const own = seen.videos.find((each) => each.file === file && each.modelKey === modelKey);
  const moments = own?.moments ?? NONE;
  if (file && now && now.result !== seen.latest) {
    const others = moments.filter(({ time }) => Math.floor(RATE * time) !== Math.floor(RATE * now.time));
    const video = { file, modelKey, moments: [...others, now].sort((a, b) => a.time - b.time) };
    setSeen({ latest: now.result, videos: [...seen.videos.filter((each) => each.file !== file), video] });
  }
  return moments;
}

interface Video {
  file: File;
  modelKey: unknown;
  moments: readonly Moment[];
}
