import { captureFrame } from './frames';

export const UNPLAYABLE = 'It is damaged, or this browser cannot play its format. Save it as MP4 (H.264) or WebM.';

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

/** JPEGs of the frames at the times that `timesOf` picks for the video's length, all in seconds. */
export async function* framesOf(file: Blob, timesOf: (duration: number) => number[]): AsyncGenerator<Blob> {
  const url = URL.createObjectURL(file);
  const video = Object.assign(document.createElement('video'), { muted: true, preload: 'auto', src: url });
  try {
    await heard(video, 'loadeddata');
    // A browser's own recording states no length, until its end has been sought.
    if (video.duration === Infinity) await seek(video, Number.MAX_SAFE_INTEGER);
    for (const time of timesOf(video.duration)) {
      await seek(video, time);
      yield await captureFrame(video);
    }
  } finally {
    video.removeAttribute('src');
    video.load();
    URL.revokeObjectURL(url);
  }
}
