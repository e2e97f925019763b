/** How well several raters agree. A picture is the list of the levels that its raters gave. */
import { emptyTable, kappa } from './metrics';
import { sum } from './numbers';

/** Two sides' levels for one picture. Each picture has a weight of 1, however many pairs it gives. */
export type Pairs = readonly (readonly [number, number])[];

/** Cohen's κ with quadratic weights. Undefined where both sides always give one and the same level. */
export function weightedKappa(pictures: readonly Pairs[], levelCount: number): number | undefined {
  const table = emptyTable(levelCount);
  for (const pairs of pictures) for (const [one, other] of pairs) table[one][other] += 1 / pairs.length;
  return new Set(pictures.flat(2)).size > 1 ? kappa(table) : undefined;
}

/** Each rating with each other one, both ways round. */
export function pairsAmong(levels: readonly number[]): Pairs {
  return levels.flatMap((one, i) => levels.toSpliced(i, 1).map((other) => [one, other] as const));
}

/** Krippendorff's α for ordinal data. Pictures with one rating play no part. Undefined where no ratings differ. */
export function ordinalAlpha(pictures: readonly (readonly number[])[], levelCount: number): number | undefined {
  const together = emptyTable(levelCount);
  for (const levels of pictures) {
    for (const [one, other] of pairsAmong(levels)) together[one][other] += 1 / (levels.length - 1);
  }
  const counts = together.map(sum);
  // The ordinal distance is that between the levels' middle ranks.
  const ranks = counts.map((count, level) => sum(counts.slice(0, level)) + count / 2);
  const disagreement = (weight: (one: number, other: number) => number): number =>
    sum(ranks.flatMap((a, one) => ranks.map((b, other) => weight(one, other) * (a - b) ** 2)));
  const expected = disagreement((one, other) => counts[one] * counts[other]) / (sum(counts) - 1);
  return expected > 0 ? 1 - disagreement((one, other) => together[one][other]) / expected : undefined;
}
