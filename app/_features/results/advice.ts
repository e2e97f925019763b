/** What to do next, as far as a run's own numbers say. */
import type { Level, Report } from '@/lib/ordinal';
import type { RunScores } from '@/lib/ordinal/projects';
import { counted, share } from '@/app/_ui/amounts';

export interface Advice {
  tone: 'warning' | 'info';
  title: string;
  text: string;
}

const FEW_PICTURES = 10;
/** On a longer scale, neighbours are expected to be thin and alike, and the advice is to group them. */
const SHORT_SCALE = 12;
/** Below this, a pair of neighbours is in the right order hardly more often than by chance, which gives 0.5. */
const TELLS_APART = 0.7;
/** The fall in error, on doubling the pictures, that counts as help. */
const WORTHWHILE_GAIN = 0.04;

function aboutGuessing({ confidence, baseline }: Report): Advice[] {
  if (confidence.mae.high < baseline.mae) return [];
  const text =
    'Its error may be as large as that of always answering the median. Check the labels and the order of the levels, and add pictures.';
  return [{ tone: 'warning', title: 'The model is not clearly better than a guess', text }];
}

function aboutThinLevels({ counts }: Report, levels: readonly Level[]): Advice[] {
  const thin = levels.flatMap(({ label }, level) =>
    counts[level] < FEW_PICTURES ? [`${label} (${counts[level]})`] : [],
  );
  if (thin.length === 0) return [];
  const names = thin.slice(0, 8).join(', ') + (thin.length > 8 ? ' and others' : '');
  const remedy = levels.length > SHORT_SCALE ? 'group the scale into bands' : 'merge with a neighbour';
  const title = `${counted(thin.length, 'level has', 'levels have')} too few pictures`;
  return [{ tone: 'warning', title, text: `${names}. Bring each to ${FEW_PICTURES} or more, or ${remedy}.` }];
}

/** The chance that a picture of the upper level outscores one of the lower. `[0, 2]` against `[1, 3]` gives ¾. */
export function rightOrder(lower: readonly number[], upper: readonly number[]): number {
  const below = Float64Array.from(lower).sort();
  let [passed, pairs] = [0, 0];
  for (const score of Float64Array.from(upper).sort()) {
    while (passed < below.length && below[passed] < score) passed++;
    pairs += passed;
  }
  return pairs / (lower.length * upper.length);
}

function aboutNeighbours({ truths, scores, judged }: RunScores, levels: readonly Level[]): Advice[] {
  const byLevel = levels.map((): number[] => []);
  truths.forEach((truth, row) => judged[row] && byLevel[truth].push(scores[row]));
  const alike = levels.slice(1).flatMap(({ label }, k) => {
    const known = Math.min(byLevel[k].length, byLevel[k + 1].length) >= FEW_PICTURES;
    const chance = known ? rightOrder(byLevel[k], byLevel[k + 1]) : 1;
    return chance < TELLS_APART ? [{ pair: `${levels[k].label} and ${label}`, chance }] : [];
  });
  if (levels.length > SHORT_SCALE && alike.length > 2) {
    const text = 'That is usual on a long scale. Go by the interval, or group the scale into bands.';
    return [{ tone: 'info', title: 'Neighbouring levels cannot be told apart', text }];
  }
  return alike.map(({ pair, chance }) => ({
    tone: 'warning',
    title: `${pair} cannot be told apart`,
    text: `Given one picture of each, the model puts them in order ${share(chance)} of the time, where a coin gets 50%. Check those labels and their order, or merge the two levels.`,
  }));
}

function aboutMorePictures({ learningCurve }: Report): Advice[] {
  if (learningCurve.length < 2) return [];
  const [half, all] = learningCurve.slice(-2);
  const change = `In a side trial, ${half.pictures} pictures gave an error of ${half.mae.toFixed(2)}, and ${all.pictures} gave ${all.mae.toFixed(2)}.`;
  return all.mae < (1 - WORTHWHILE_GAIN) * half.mae
    ? [
        {
          tone: 'info',
          title: 'More pictures are still helping',
          text: `${change} More of the same kind should lower it further.`,
        },
      ]
    : [
        {
          tone: 'info',
          title: 'More pictures have stopped helping',
          text: `${change} Mend wrong labels, or raise the effort or the input size.`,
        },
      ];
}

export function adviceFor(report: Report, scores: RunScores, levels: readonly Level[]): Advice[] {
  return [
    ...aboutGuessing(report),
    ...aboutThinLevels(report, levels),
    ...aboutNeighbours(scores, levels),
    ...aboutMorePictures(report),
  ];
}
