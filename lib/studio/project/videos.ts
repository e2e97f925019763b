import { clamp, PICTURE_ENDING, range, withoutEnding } from '../../ordinal/basics';

/** More frames of one subject teach little more, and would outweigh the other pictures. */
const MOST_FRAMES = 20;
const LEAST_GAP_SECONDS = 0.5;

/** The times of the frames that a project takes from a video, evenly spread. */
export function frameTimes(duration: number): number[] {
  const count = clamp(Math.floor(duration / LEAST_GAP_SECONDS), 1, MOST_FRAMES);
  return range(count).map((i) => (duration * (i + 0.5)) / count);
}

/** An iPhone saves a Live Photo as a picture and a MOV of the same name. */
export function isLivePhotoPart(paths: readonly string[]): (path: string) => boolean {
  const pictures = new Set(paths.filter((path) => PICTURE_ENDING.test(path)).map(withoutEnding));
  return (path) => /\.mov$/i.test(path) && pictures.has(withoutEnding(path));
}
