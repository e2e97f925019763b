/** Which pictures fit the weights and which judge them. */
import { pick, range } from '../core/numbers';
import { seeded } from '../core/random';
import { assignFolds, foldSplits, groupsOf, membersOf } from '../core/splits';
import type { Report, Sample } from '../core/types';

const FOLDS = 5;

/** Rows are indices into the run's samples. */
export interface Split {
  readonly fit: readonly number[];
  readonly judge: readonly number[];
}

export interface Plan {
  readonly method: Report['method'];
  /** The first is the hold-out of fine-tuning. */
  readonly splits: readonly Split[];
  /** The rows that fit the final head. */
  readonly final: readonly number[];
  readonly test: readonly number[];
  /** For each row, the number that it shares with all that must stay on its side of a split. */
  readonly groups: readonly number[];
}

type Planned = Pick<Sample, 'level' | 'subject' | 'split'> & { readonly hash: string };

/** How many rows have a level that no other group shows: held out, they could only be answered wrongly. */
function stranded(levels: readonly number[], groups: readonly number[]): number {
  return membersOf(levels).reduce(
    (count, rows) => count + (new Set(pick(groups, rows)).size === 1 ? rows.length : 0),
    0,
  );
}

/** Fold numbers for some rows, by their position among those rows. */
export function foldsAmong(
  rows: readonly number[],
  levels: readonly number[],
  groups: readonly number[],
  seed: number,
): number[] {
  return assignFolds(pick(levels, rows), pick(groups, rows), FOLDS, seeded(seed, rows.length));
}

export function planSplits(samples: readonly Planned[], seed: number): Plan {
  const levels = samples.map(({ level }) => level);
  const rowsOf = (split: Sample['split']): number[] =>
    range(samples.length).filter((row) => (samples[row].split ?? 'train') === split);
  const [training, validation, test] = [rowsOf('train'), rowsOf('validation'), rowsOf('test')];
  const bySubject = groupsOf(samples);

  // A picture set aside whose subject is also trained on would flatter the figures, so it judges nothing.
  const trained = new Set(pick(bySubject, training));
  const apart = (rows: readonly number[]): number[] => rows.filter((row) => !trained.has(bySubject[row]));
  const shared = new Set(validation.filter((row) => trained.has(bySubject[row])));
  const final = [...training, ...shared];
  if (apart(validation).length > 0) {
    const splits = [{ fit: final, judge: apart(validation) }];
    return { method: 'hold-out', splits, final, test: apart(test), groups: bySubject };
  }

  const byPicture = groupsOf(samples.map(({ hash }) => ({ hash })));
  const [withSubjects, without] = [bySubject, byPicture].map((groups) =>
    stranded(pick(levels, final), pick(groups, final)),
  );
  const optimistic = trained.size < 2 || withSubjects - without > final.length / 2;
  // Where all the pictures are one and the same, even duplicates must be parted.
  const groups = !optimistic ? bySubject : new Set(pick(byPicture, final)).size > 1 ? byPicture : range(samples.length);
  const splits = foldSplits(foldsAmong(final, levels, groups, seed))
    .map(({ inside, outside }) => ({ fit: pick(final, outside), judge: pick(final, inside) }))
    .sort((a, b) => Math.abs(a.judge.length - final.length / FOLDS) - Math.abs(b.judge.length - final.length / FOLDS));
  return { method: optimistic ? 'optimistic' : 'cross-validation', splits, final, test: apart(test), groups };
}
