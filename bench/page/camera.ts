/** Plays a film of one swaying face to a library. The library is fetched only once the film is ready. */
import { readRows } from './data';
import { film } from './film';

/** Two seconds of a camera's. */
const FILM_FRAMES = 60;

/** The age in a frame, if it shows a face. */
export type Reader = (frame: HTMLCanvasElement) => Promise<number | undefined>;

let playing: { frames: HTMLCanvasElement[]; read: Reader; next: number };

/** Plays so many frames, or fewer if they take over `seconds`. Gives their mean time, and how many gave no age. */
export async function play(count: number, seconds = 3600): Promise<{ ms: number; played: number; missed: number }> {
  const { frames, read } = playing;
  const started = performance.now();
  let played = 0;
  let missed = 0;
  for (; played < count && performance.now() - started < 1000 * seconds; played++) {
    if ((await read(frames[playing.next++ % frames.length])) === undefined) missed++;
  }
  return { ms: (performance.now() - started) / played, played, missed };
}

/** `module` is the library's page module. Gives the milliseconds from asking for it to the first age. */
export async function start(module: string, backend: string, frameCount = FILM_FRAMES, waitMs = 0): Promise<number> {
  const [{ image }] = await readRows('appa/val.zip', 1);
  const frames = await film(image, frameCount, 'swaying');
  await new Promise((resolve) => setTimeout(resolve, waitMs));
  const started = performance.now();
  const { openReader } = (await import(`/pages/${module}.js`)) as { openReader(backend: string): Promise<Reader> };
  playing = { frames, read: await openReader(backend), next: 0 };
  if ((await play(1)).missed > 0) throw new Error(`${module} found no face in the first frame.`);
  return performance.now() - started;
}
