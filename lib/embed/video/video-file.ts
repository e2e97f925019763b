import { captureFrame } from './frames';

export const UNPLAYABLE = 'It is damaged, or this browser cannot play its format. Save it as MP4 (H.264) or WebM.';

const FRAME_WAIT_MS = 2000;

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

function heard(video: HTMLVideoElement, type: 'loadeddata' | 'seeked'): Promise<void> {
  return new Promise((resolve, reject) => {
    video[`on${type}`] = () => (video.videoWidth > 0 ? resolve() : reject(new Error(UNPLAYABLE)));
    video.onerror = () => reject(new Error(UNPLAYABLE));
  });
}

function seek(video: HTMLVideoElement, time: number): Promise<void> {
  video.currentTime = time;
  return heard(video, 'seeked');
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
export async function* framesOf(file: Blob, timesOf: (duration: number) => number[]): AsyncGenerator<Blob> {
  const url = URL.createObjectURL(file);
  const video = Object.assign(document.createElement('video'), { muted: true, preload: 'auto', src: url });
  try {
    await heard(video, 'loadeddata');
    // A browser's own recording states no length, until its end has been sought.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER);
    let before = 0;
    for (const time of timesOf(video.duration)) {
      await Promise.all([time > 0 && frameBetween(video, before, time), seek(video, time)]);
      before = time;
      yield await captureFrame(video);
    }
  } finally {
    video.removeAttribute('src');
    video.load();
    URL.revokeObjectURL(url);
  }
}
