import { RungError } from '../math/errors';
import { scaleFromLabels } from './from-labels';

/** Whether the texts make two or more levels whose order is no guess. */
export function hasOrder(labels: readonly string[]): boolean {
  try {
    const { scale, orderIsGuess, repairs } = scaleFromLabels(labels);
    return scale.levels.length > 1 && !orderIsGuess && repairs.length < scale.levels.length;
  } catch (error) {
    if (error instanceof RungError) return false;
    throw error;
  }
}
