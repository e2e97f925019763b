import { WORDS } from '../words';
import { captureFrame } from './frames';

const FRAME_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

export function isVideo({ name }: File): boolean {
  // macOS leaves a “._” file beside each one that it copies.
  return !/(^|\/)\._/.test(name) && /\.(mp4|m4v|mov|avi|mkv|webm|ogv|mpe?g|wmv|mts|3gp)$/i.test(name);
}

/** `0:07`, or `1:02:07`. */
export function clockText(seconds: number): string {
  return new Date(1000 * seconds)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, '');
}

function heard(video: HTMLVideoElement, type: 'loadedmetadata' | 'seeked', signal: AbortSignal): Promise<void> {
  const waiting = new AbortController();
  return new Promise<void>((resolve, reject) => {
    const on = (target: EventTarget, event: string, listener: () => void): void =>
      target.addEventListener(event, listener, { signal: waiting.signal });
    const fail = (): void => reject(new Error(WORDS.unplayable));
    signal.throwIfAborted();
    on(video, type, () => (video.videoWidth > 0 ? resolve() : fail()));
    on(video, 'error', fail);
    on(AbortSignal.timeout(LONGEST_WAIT_MS), 'abort', fail);
    on(signal, 'abort', () => reject(signal.reason as Error));
  }).finally(() => waiting.abort());
}

function seek(video: HTMLVideoElement, time: number, signal: AbortSignal): Promise<void> {
  video.currentTime = time;
  return heard(video, 'seeked', signal);
}

/**
 * `seeked` can come while the frame from before still shows. This resolves once one from between the two times does,
 * or after a wait: a hidden tab shows none, and a slow video may have none there.
 */
function frameBetween(video: HTMLVideoElement, after: number, until: number): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, FRAME_WAIT_MS);
    const check = (): void => {
      if (typeof video.requestVideoFrameCallback !== 'function') return resolve();
      video.requestVideoFrameCallback((_, { mediaTime }) =>
        mediaTime > after && mediaTime <= until + 0.1 ? resolve() : check(),
      );
    };
    check();
  });
}

/** JPEGs of the frames at the rising times that `timesOf` picks for the video's length, all in seconds. */
export async function* framesOf(
  file: Blob,
  timesOf: (duration: number) => number[],
  signal: AbortSignal,
): AsyncGenerator<Blob> {
  const url = URL.createObjectURL(file);
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    preload: 'auto',
    src: url,
  });
  try {
    await heard(video, 'loadedmetadata', signal);
    // iOS may load no frame of a video that has never played. Where it refuses to play, the seek loads one.
    video.play().catch(() => undefined);
    video.pause();
    // A browser's own recording states no length, until its end has been sought.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER, signal);
    let before = 0;
    for (const time of timesOf(video.duration)) {
      await Promise.all([time > 0 && frameBetween(video, before, time), seek(video, time, signal)]);
      before = time;
      yield await captureFrame(video);
    }
  } finally {
    video.removeAttribute('src');
    video.load();
    URL.revokeObjectURL(url);
  }
}
