/** Which pictures fit the weights and which validate them. */
import { pick, quantile, range, rank } from '../math/numbers';
import { seeded } from '../math/random';
import { assignFolds, foldSplits, groupsOf, membersOf, repeatsOf } from '../math/splits';
import type { Report, Sample } from '../math/types';

const FOLDS = 5;
/** With so many groups, a level that is held out whole still lies among others that the model has seen. */
const ENOUGH_GROUPS = 10;
/** Fewer pictures than this give no figures at all. */
const LEAST_VALIDATED = 5;

/** Rows are indices into the run's samples. */
export interface Split {
  readonly fit: readonly number[];
  readonly validation: readonly number[];
}

export interface Plan {
  readonly method: Report['method'];
  /** The first is the hold-out of fine-tuning. */
  readonly splits: readonly Split[];
  /** The rows that fit the final head. */
  readonly final: readonly number[];
  /** Folds that score the rows which `splits` never hold out. They are behind no figure. */
  readonly others: readonly Split[];
  /** The test pictures that share no group with any other split. */
  readonly test: readonly number[];
  /** For each row, the number that it shares with all that must stay on its side of a split. */
  readonly groups: readonly number[];
  /** The rows that are further ratings of a picture. They fit the weights, but count in no figure. */
  readonly repeats?: ReadonlySet<number>;
  /** The rows that are scored out of sample, and calibrate, but count in no figure. */
  readonly trainOnly?: ReadonlySet<number>;
  /** Rows marked `trainOnly` count after all, since hardly any other does. */
  readonly lacksValidation?: boolean;
}

type Planned = Pick<Sample, 'level' | 'subject' | 'split' | 'trainOnly'> &
  Partial<Pick<Sample, 'name' | 'value'>> & {
    readonly hash: string;
    readonly scene?: number;
    readonly picture?: string;
  };

/** How many rows have a level that no other group shows: held out, they could only be answered wrongly. */
function stranded(levels: readonly number[], groups: readonly number[]): number {
  return membersOf(levels).reduce(
    (count, rows) => count + (new Set(pick(groups, rows)).size === 1 ? rows.length : 0),
    0,
  );
}

/**
 * Whether the groups are mere stretches of the scale, as where look-alike pictures differ by nothing but their number.
 * Holding one out would leave a hole in the scale, and the curves for the estimate would be fitted to the holes.
 */
function areStretches(samples: readonly Planned[], groups: readonly number[]): boolean {
  const all = Float64Array.from(samples.flatMap(({ value }) => value ?? [])).sort();
  const stretches = membersOf(groups).filter((rows) => {
    const own = pick(samples, rows).flatMap(({ value }) => value ?? []);
    const within = rank(all, quantile(own, 1)) - rank(all, quantile(own, 0)) + 1;
    return new Set(own).size > 2 && within < 2 * own.length;
  });
  return stretches.flat().length > samples.length / 2;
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

/** The rows that are scored out of sample, each picture once. */
export function validationRows({ splits, repeats }: Pick<Plan, 'splits' | 'repeats'>): number[] {
  return splits.flatMap(({ validation }) => validation).filter((row) => !repeats?.has(row));
}

/**
 * A tuned network has seen all but the first split's validation rows, so only those can validate it. Its
 * final head then learns from them too, as in cross-validation.
 */
export function holdOutOf(plan: Plan): Plan {
  const method = plan.method === 'optimistic' ? 'optimistic' : 'hold-out';
  return { ...plan, method, splits: plan.splits.slice(0, 1), others: [] };
}

/** The fold nearest to its share comes first. */
function crossValidation(rows: readonly number[], levels: readonly number[], groups: number[], seed: number): Split[] {
  const misfit = ({ validation }: Split): number => Math.abs(validation.length - rows.length / FOLDS);
  return foldSplits(foldsAmong(rows, levels, groups, seed))
    .map(({ inside, outside }) => ({ fit: pick(rows, outside), validation: pick(rows, inside) }))
    .sort((a, b) => misfit(a) - misfit(b));
}

function splitsOf(samples: readonly Planned[], seed: number): Plan {
  const levels = samples.map(({ level }) => level);
  const rowsOf = (split: Sample['split']): number[] =>
    range(samples.length).filter((row) => (samples[row].split ?? 'train') === split);
  const training = rowsOf('train');
  const marked = rowsOf('validation');
  const apart = (rows: readonly number[], from: readonly number[], groups: readonly number[]): number[] => {
    const taken = new Set(pick(groups, from));
    return rows.filter((row) => !taken.has(groups[row]));
  };

  // From the truest grouping to the weakest. Where all the pictures are one and the same, even duplicates are parted.
  const truest = groupsOf(samples);
  const byPicture = groupsOf(samples.map(({ hash, picture }) => ({ hash, picture })));
  const bySubject = groupsOf(samples.map(({ subject, hash, picture }) => ({ subject, hash, picture })));
  const hasScenes = new Set(truest).size < new Set(bySubject).size;
  const groupings = [...(hasScenes && areStretches(samples, truest) ? [] : [truest]), bySubject, byPicture];
  const canPart = (rows: readonly number[], groups: readonly number[]): boolean => {
    const count = new Set(pick(groups, rows)).size;
    const [own, least] = [groups, byPicture].map((each) => stranded(pick(levels, rows), pick(each, rows)));
    return count >= ENOUGH_GROUPS || (count > 1 && own - least <= rows.length / 2);
  };
  const groups =
    groupings.find((each) => apart(marked, training, each).length > 0 || canPart([...training, ...marked], each)) ??
    range(samples.length);

  // A validation picture whose group is trained on would flatter the figures, so it is trained on too.
  const validation = apart(marked, training, groups);
  const heldOut = new Set(validation);
  const final = [...training, ...marked.filter((row) => !heldOut.has(row))];
  const test = apart(rowsOf('test'), [...training, ...marked], truest);
  const repeats = repeatsOf(samples);
  if (validation.length === 0) {
    const splits = crossValidation(final, levels, groups, seed);
    const method = groups === truest ? 'cross-validation' : 'optimistic';
    return { method, splits, others: [], final, test, groups, repeats };
  }
  const parted = [groups, ...groupings].find((each) => canPart(final, each)) ?? range(samples.length);
  const others = crossValidation(final, levels, parted, seed);
  const method = groups === truest ? 'hold-out' : 'optimistic';
  return { method, splits: [{ fit: final, validation }], others, final, test, groups, repeats };
}

export function planSplits(samples: readonly Planned[], seed: number): Plan {
  // Such a picture can neither validate nor test.
  const plan = splitsOf(
    samples.map((sample) =>
      sample.trainOnly && sample.split === 'validation' ? { ...sample, split: 'train' } : sample,
    ),
    seed,
  );
  const test = plan.test.filter((row) => !samples[row].trainOnly);
  const scored = validationRows(plan);
  const trainOnly = new Set(scored.filter((row) => samples[row].trainOnly));
  const lacksValidation = trainOnly.size > 0 && scored.length - trainOnly.size < LEAST_VALIDATED;
  return lacksValidation ? { ...plan, test, lacksValidation } : { ...plan, test, trainOnly };
}
