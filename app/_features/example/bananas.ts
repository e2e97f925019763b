/** A labelled set of drawn bananas. */
import type { Sample, Scale } from '@/lib/ordinal';
import { drawBanana } from './banana';

export const RIPENESS: Scale = { levels: ['green', 'turning', 'ripe', 'spotted', 'brown'].map((label) => ({ label })) };
/** Each report of progress repaints the page, so there is one for so many pictures. */
const AT_ONCE = 10;

/** `count` is a multiple of ten. `onProgress` may throw to stop the drawing. */
export async function drawBananas(
  count: number,
  random: () => number,
  onProgress: (done: number) => void,
): Promise<Sample[]> {
  const drawn: Sample[] = [];
  async function draw(index: number): Promise<Sample> {
    const level = index % RIPENESS.levels.length;
    // Ripeness is continuous, so some bananas lie near a threshold, as real ones do.
    const image = await drawBanana(level + 0.9 * (random() - 0.5), random);
    return { name: `banana-${index + 1}.jpg`, image, level };
  }
  while (drawn.length < count) {
    onProgress(drawn.length);
    drawn.push(...(await Promise.all(Array.from({ length: AT_ONCE }, (_, i) => draw(drawn.length + i)))));
  }
  return drawn;
}
