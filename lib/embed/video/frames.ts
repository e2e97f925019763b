import { jpegOf } from '@/lib/ui/jpeg';

/** Resolves when the video has a new frame, or the signal aborts. Where the browser cannot tell, at the next paint. */
export function nextFrame(video: HTMLVideoElement, signal: AbortSignal): Promise<void> {
  const waiting = new AbortController();
  return new Promise<void>((resolve) => {
    const done = (): void => resolve();
    if (typeof video.requestVideoFrameCallback === 'function') video.requestVideoFrameCallback(done);
    else requestAnimationFrame(done);
    // A paused file may show its frame before it lets it be read.
    for (const type of video.srcObject ? [] : ['loadeddata', 'seeked'])
      video.addEventListener(type, done, { signal: waiting.signal });
    signal.addEventListener('abort', done, { signal: waiting.signal });
  }).finally(() => waiting.abort());
}

/** The present frame as a JPEG, never mirrored. */
export function captureFrame(video: HTMLVideoElement): Promise<Blob> {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(video, 0, 0);
  return jpegOf(canvas, 0.92);
}
