/** Graded pictures in the order of their answers, and those of them that are to be delivered. */
import { isUnfamiliar, type Prediction } from '../../ordinal/basics';
import { isOwnLabel, type LabelledItem } from '../project/labels';
import type { Project, Run } from '../project/records';
import { levelOnRun } from '../project/test-set';

export interface Graded {
  readonly prediction: Prediction;
  /** A level that takes the place of the model's answer: a person's, an accepted guess, or a ranking's. */
  readonly given?: { level: number; by: 'person' | 'guess' | 'ranking'; rank?: number };
}

/** The level that an item has already, on the scale of a run. One that the run does not know gives nothing. */
export function givenLevel({ label, guess }: LabelledItem, project: Project, run: Run): Graded['given'] {
  const level = levelOnRun(guess ?? label?.level, project, run);
  if (level < 0) return undefined;
  if (guess !== undefined) return { level, by: 'guess' };
  return isOwnLabel(label) ? { level, by: 'person' } : { level, by: 'ranking', rank: label?.rank };
}

export type Doubt = 'unfamiliar' | 'unsure';
export type Sorted<Item> = Item & { readonly level: number; readonly doubt?: Doubt };

/** Neither the model nor anyone else can say where it belongs. */
export function isUnplaced({ given, prediction }: Graded): boolean {
  return !given && isUnfamiliar(prediction);
}

/**
 * By level, and within a level by the model's score. Ranked pictures keep the ranking's order among themselves, since
 * it is finer than the levels that the model learned. With a `direction` of 1 the scale's last level comes first.
 * Unplaced pictures come last.
 */
export function inOrder<Item extends Graded>(items: readonly Item[], direction: number): Sorted<Item>[] {
  const doubtOf = ({ given, prediction }: Item): Doubt | undefined => {
    if (given?.by === 'person') return undefined;
    return isUnfamiliar(prediction) ? 'unfamiliar' : prediction.unsure && 'unsure';
  };
  const sorted = items
    .map((item) => ({ ...item, level: item.given?.level ?? item.prediction.level, doubt: doubtOf(item) }))
    .sort(
      (a, b) =>
        Number(isUnplaced(a)) - Number(isUnplaced(b)) ||
        direction * (b.level - a.level || b.prediction.score - a.prediction.score),
    );
  const isRanked = ({ given }: Item): boolean => given?.rank !== undefined;
  const ranked = sorted
    .filter(isRanked)
    .sort((a, b) => direction * (b.level - a.level || (b.given?.rank ?? 0) - (a.given?.rank ?? 0)));
  let next = 0;
  return sorted.map((item) => (isRanked(item) ? ranked[next++] : item));
}

export type Choice = { kind: 'all' } | { kind: 'best'; count: number } | { kind: 'from'; level: number };

/** `sorted` is from `inOrder` with the same direction. Where `burstOf` is given, each burst gives only its best. */
export function choose<Item extends Sorted<Graded>>(
  sorted: readonly Item[],
  choice: Choice,
  direction: number,
  burstOf?: (item: Item) => unknown,
): Item[] {
  const seen = new Set<unknown>();
  const isFirst = (item: Item): boolean => seen.size < seen.add(burstOf?.(item) ?? item).size;
  const kept = sorted.filter((item) => (choice.kind === 'all' || !isUnplaced(item)) && isFirst(item));
  if (choice.kind === 'best') return kept.slice(0, choice.count);
  return choice.kind === 'from' ? kept.filter(({ level }) => direction * (level - choice.level) >= 0) : kept;
}
