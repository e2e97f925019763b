/** What to do next, as far as a run's own numbers say. One finding silences those that it would contradict. */
import { counted, share } from './amounts';
import { NOTE_KINDS, type Level, type Note, type Report, type Scale } from '../math/types';

/** The out-of-sample scores behind a report's figures. */
export interface ValidationScores {
  readonly scores: readonly number[];
  readonly truths: readonly number[];
  /** For each level, how many different subjects, scenes or lone pictures the run had. By default, its pictures. */
  readonly distinct?: readonly number[];
}

const ADVICE: readonly Note['kind'][] = ['guess', 'thin-levels', 'alike-levels', 'more-pictures'];

const FEW_PICTURES = 10;
const MOST_NAMED = 8;
/** On a longer scale, neighbours are expected to be thin and alike, and the model learns each from those around it. */
const SHORT_SCALE = 12;
/** Below this, a pair of neighbours is in the right order hardly more often than by chance, which gives 0.5. */
const TELLS_APART = 0.7;
/** The fall in error, on doubling the pictures, that counts as help. */
const WORTHWHILE_GAIN = 0.04;

/** Whether it is clearly better than a guess: on held-out comparisons if it has those, else by the error or the metric. */
export function beatsGuessing({
  confidence,
  baseline,
  compared,
}: Pick<Report, 'confidence' | 'baseline' | 'compared'>): boolean {
  if (compared) return compared.confidence.low > 0.5;
  return confidence.mae.high < baseline.mae || confidence.cost.high < baseline.cost;
}

function aboutThinLevels({ counts }: Report, distinct: readonly number[], levels: readonly Level[]): Note[] {
  const thin = levels.flatMap(({ label }, k) => (distinct[k] < FEW_PICTURES ? [`${label} (${distinct[k]})`] : []));
  const kind = distinct.some((count, k) => count < Math.min(FEW_PICTURES, counts[k]))
    ? 'subjects or scenes'
    : 'pictures';
  if (thin.length === 0 || levels.length > SHORT_SCALE) return [];
  const names = thin.slice(0, MOST_NAMED).join(', ') + (thin.length > MOST_NAMED ? ' and others' : '');
  const message = `${counted(thin.length, 'level has', 'levels have')} too few ${kind}: ${names}. Bring each to ${FEW_PICTURES} or more, or merge it with a neighbour.`;
  return [{ kind: 'thin-levels', message }];
}

/** The chance that a picture of the upper level outscores one of the lower. `[0, 2]` against `[1, 3]` gives ¾. */
export function rightOrder(lower: readonly number[], upper: readonly number[]): number {
  const below = Float64Array.from(lower).sort();
  let passed = 0;
  let pairs = 0;
  for (const score of Float64Array.from(upper).sort()) {
    while (passed < below.length && below[passed] < score) passed++;
    pairs += passed;
  }
  return pairs / (lower.length * upper.length);
}

function aboutNeighbours(
  { truths, scores }: ValidationScores,
  distinct: readonly number[],
  levels: readonly Level[],
): Note[] {
  if (levels.length > SHORT_SCALE) return [];
  const byLevel = levels.map((): number[] => []);
  truths.forEach((truth, row) => byLevel[truth].push(scores[row]));
  return levels.slice(1).flatMap(({ label }, k): Note[] => {
    if (Math.min(byLevel[k].length, byLevel[k + 1].length, distinct[k], distinct[k + 1]) < FEW_PICTURES) return [];
    const chance = rightOrder(byLevel[k], byLevel[k + 1]);
    const message = `${levels[k].label} and ${label} cannot be told apart. Given one picture of each, the model puts them in order ${share(chance)} of the time, where a coin gets 50%. Check those labels and their order, or merge the two levels.`;
    return chance < TELLS_APART ? [{ kind: 'alike-levels', message }] : [];
  });
}

export function morePicturesHelp({ learningCurve }: Pick<Report, 'learningCurve'>): boolean {
  const [half, all] = learningCurve.slice(-2);
  return all !== undefined && all.mae < (1 - WORTHWHILE_GAIN) * half.mae;
}

function aboutMorePictures({ learningCurve, effort }: Report, someAreWanted: boolean): Note[] {
  const [half, all] = learningCurve.slice(-2);
  if (!all || all.mae === 0) return [];
  if (morePicturesHelp({ learningCurve })) {
    const message = `More pictures are still helping: all of them give ${share(1 - all.mae / half.mae)} less error than half of them. New, different pictures should lower it further.`;
    return [{ kind: 'more-pictures', message }];
  }
  const remedy = effort === 'quick' ? 'Correct wrong labels, or raise the effort.' : 'Look for wrong labels.';
  const message = `More pictures have stopped helping: half of them do about as well as all. ${remedy}`;
  return someAreWanted ? [] : [{ kind: 'more-pictures', message }];
}

function adviceFor(report: Report, { levels }: Scale, validated: ValidationScores): Note[] {
  if (!beatsGuessing(report)) {
    const remedy = report.compared
      ? 'Compare more pairs, and cut again'
      : 'Check the labels and the order of the levels, and add pictures';
    const message = `The model is not clearly better than a guess. ${remedy}.`;
    return [{ kind: 'guess', message }];
  }
  // Figures that cannot be trusted give no finer advice, and their note asks for more pictures already.
  if (report.method === 'optimistic' || report.notes.some(({ kind }) => kind === 'few-pictures')) return [];
  const { distinct = report.counts } = validated;
  const thin = aboutThinLevels(report, distinct, levels);
  return [...thin, ...aboutNeighbours(validated, distinct, levels), ...aboutMorePictures(report, thin.length > 0)];
}

/** The report with its advice among its notes, the most pressing first. Advice that it had is replaced. */
export function withAdvice(report: Report, scale: Scale, validated: ValidationScores): Report {
  const notes = [...report.notes.filter(({ kind }) => !ADVICE.includes(kind)), ...adviceFor(report, scale, validated)];
  return { ...report, notes: notes.sort((a, b) => NOTE_KINDS.indexOf(a.kind) - NOTE_KINDS.indexOf(b.kind)) };
}
