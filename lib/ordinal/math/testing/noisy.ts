import { range } from '../numbers';
import { seeded } from '../random';
import { levelOf } from '../scale';

/** Scores spread over a scale, whose truths are off by logistic noise of the given spread. */
export function noisy(count: number, levelCount: number, spread: (score: number) => number, seed: number) {
  const random = seeded(seed);
  const scores = range(count).map(() => random() * levelCount - 0.5);
  const truths = scores.map((score) =>
    levelOf(score + spread(score) * Math.log(1 / (random() + 1e-12) - 1), levelCount),
  );
  return { scores, truths, folds: range(count).map((row) => row % 5) };
}
