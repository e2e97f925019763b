/** A labelled set of drawn bananas. */
import type { Sample, Scale } from '@/lib/ordinal';
import { drawBanana } from './banana';

export const RIPENESS: Scale = { levels: ['green', 'turning', 'ripe', 'spotted', 'brown'].map((label) => ({ label })) };

/** `onProgress` may throw to stop the drawing. */
export async function drawBananas(
  count: number,
  random: () => number,
  onProgress?: (done: number) => void,
): Promise<Sample[]> {
  const drawn: Sample[] = [];
  for (let index = 0; index < count; index++) {
    onProgress?.(index);
    const level = index % RIPENESS.levels.length;
    // Ripeness is continuous, so some bananas lie near a threshold, as real ones do.
    const image = await drawBanana(level + 0.9 * (random() - 0.5), random);
    drawn.push({ name: `banana-${index + 1}.jpg`, image, level });
  }
  return drawn;
}
