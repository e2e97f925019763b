import type { Model, TrackedFace } from '@/lib/ordinal';
import { nextFrame } from './frames';

/** The frame rate is the mean over this many of the latest frames. */
const WINDOW = 12;

export interface LiveFrame {
  predictions: TrackedFace[];
  /** The frame's place in the video, in seconds. Absent until a frame has been read. */
  time: number;
  /** Frames read per second. Absent until there are two. */
  rate?: number;
}

/** Reads a video as fast as the model can, one frame at a time, until the signal aborts. */
export async function followVideo(
  model: Model,
  video: HTMLVideoElement,
  signal: AbortSignal,
  onFrame: (frame: LiveFrame) => void,
): Promise<void> {
  let tracker = model.track();
  let times: number[] = [];
  let jumped = false;
  video.addEventListener('play', () => (times = []), { signal });
  // What a tracker remembers of the frames before a jump would blur those after it.
  for (const type of ['seeking', 'emptied']) video.addEventListener(type, () => (jumped = true), { signal });
  try {
    // A camera says that it has loaded before its first frame can be read.
    if (video.srcObject && !(video.paused && video.currentTime > 0)) await nextFrame(video, signal);
    while (!signal.aborted) {
      // Asked for before this frame is read, so that a slow model never also waits for the camera.
      const next = nextFrame(video, signal);
      if (video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0 && !video.seeking) {
        if (jumped) {
          tracker.dispose();
          [tracker, jumped] = [model.track(), false];
        }
        const time = video.currentTime;
        const predictions = await tracker.next(video, { signal });
        times = [...times.slice(-WINDOW), performance.now()];
        const span = times[times.length - 1] - times[0];
        signal.throwIfAborted();
        onFrame({ predictions, time, rate: span > 0 ? (1000 * (times.length - 1)) / span : undefined });
      }
      await next;
    }
  } finally {
    tracker.dispose();
  }
}
