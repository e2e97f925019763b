/**
 * Validates a model whose labels were cut from a ranking. The ranking rests on the same features as the model, so the two
 * agree even where the comparisons are random. So some pictures are held out with all their comparisons, the rest are
 * ranked, cut and learned anew, and that head is asked about the comparisons among the held-out pictures.
 */
import { meanError } from '../math/evaluation';
import { joined, pick } from '../math/numbers';
import { seeded, shuffled } from '../math/random';
import { Ranker, type RowComparison } from '../math/ranking';
import type { Comparison, Report, Sample } from '../math/types';
import { trialScores, type Task } from './head/fit';
import type { FeatureTable } from './head/table';
import type { Plan } from './plan';

const MOST_FOLDS = 6;
/** The share of the compared pictures that a fold holds out. Their subjects and scenes go with them. */
const HELD_OUT = 0.25;
const ENOUGH_COMPARISONS = 400;

interface Fold {
  readonly groups: ReadonlySet<number>;
  readonly heldOut: readonly RowComparison[];
}

/** Pictures are held out in compared pairs, since a random quarter would share only one comparison in sixteen. */
function foldsOf(outcomes: readonly RowComparison[], groupOf: readonly number[], seed: number): Fold[] {
  const groupsIn = ({ higher, lower }: RowComparison): number[] => [groupOf[higher], groupOf[lower]];
  const size = HELD_OUT * new Set(outcomes.flatMap(groupsIn)).size;
  const decided = outcomes.filter(({ tie }) => !tie);
  let waiting = shuffled(decided, seeded(seed));
  const folds: Fold[] = [];
  while (waiting.length > 0 && folds.length < MOST_FOLDS && decided.length - waiting.length < ENOUGH_COMPARISONS) {
    const groups = new Set<number>();
    for (const outcome of waiting) if (groups.size < size) for (const group of groupsIn(outcome)) groups.add(group);
    const isInside = (outcome: RowComparison): boolean => groupsIn(outcome).every((group) => groups.has(group));
    folds.push({ groups, heldOut: waiting.filter(isInside) });
    waiting = waiting.filter((outcome) => !isInside(outcome));
  }
  return folds;
}

export async function validateByComparisons(
  table: FeatureTable,
  samples: readonly Sample[],
  comparisons: readonly Comparison[],
  { final, groups: groupOf }: Plan,
  task: Task,
): Promise<Report['compared']> {
  const rowOf = new Map(final.map((row) => [samples[row].name, row]));
  const outcomes = comparisons.flatMap(({ tie, ...names }) => {
    const higher = rowOf.get(names.higher);
    const lower = rowOf.get(names.lower);
    return higher === undefined || lower === undefined ? [] : { higher, lower, tie };
  });
  const { sketches } = table;
  const embedding = { width: sketches[0].length, rows: joined(sketches), own: new Float32Array(sketches.length) };
  const trials = foldsOf(outcomes, groupOf, task.seed).flatMap(({ groups, heldOut }) => {
    const isKept = (row: number): boolean => !groups.has(groupOf[row]);
    const rows = final.filter(isKept);
    const scores = new Ranker(embedding)
      .fit(outcomes.filter(({ higher, lower }) => isKept(higher) && isKept(lower)))
      .scores();
    const ranked = rows
      .filter((row) => samples[row].trainOnly)
      .sort((a, b) => scores[a] - scores[b] || (samples[a].hash ?? '').localeCompare(samples[b].hash ?? ''));
    const shares = pick(task.levels, ranked).sort((a, b) => a - b);
    const levels = [...task.levels];
    ranked.forEach((row, place) => (levels[row] = shares[place]));
    return new Set(shares).size > 1 ? { rows, levels, heldOut } : [];
  });
  if (trials.length === 0) return undefined;
  const scores = await trialScores(table, task, trials);
  const results = trials.flatMap(({ heldOut }, i) =>
    heldOut.map(({ higher, lower }) => ({
      error: scores[i][higher] > scores[i][lower] ? 0 : 1,
      subject: Math.min(groupOf[higher], groupOf[lower]),
    })),
  );
  const { mae, confidence } = meanError(results, 1);
  return {
    count: results.length,
    agreement: 1 - mae,
    confidence: { low: 1 - confidence.high, high: 1 - confidence.low },
  };
}
