/** Answers for a lot, a plant or a patient: what the grades of a group of pictures add up to. See docs/decisions.md. */
import { COVERAGE } from '../math/calibration';
import { ShareModel } from '../math/level-shares';
import { isUnfamiliar } from '../math/novelty';
import { dot, mean, quantile, sum } from '../math/numbers';
import type { Interval, Prediction, Report, Scale, ValidationScores } from '../math/types';
import { spansOf, valueOfScore } from '../math/units';
import { scoresOrConfusion } from '../math/validation-scores';
import { levelOf } from '../math/scale';
import { withUnit } from '../text/amounts';
import { placeText, showsNumbers } from '../text/answer-text';
import { naturalOrder } from '../text/typed';

/** A picture or an object, or a file with no answer. A `given` level is a person's, and is taken as true. */
export type LotMember = { file: string } & (
  (Pick<Prediction, 'score' | 'novelty' | 'rule'> & { given?: number }) | { problem: string }
);

export type Estimated = Interval & { value: number };

export interface Lot {
  /** Its cell in each of the columns that it is grouped by. */
  group: readonly string[];
  /** Those behind the mean and the shares. The unfamiliar ones and the problems are not among them. */
  count: number;
  unfamiliar: number;
  problems: number;
  /** Those for which the rule says yes. */
  flagged: number;
  /** The rest is absent where the count is 0. */
  lowest?: { file: string; level: number };
  highest?: { file: string; level: number };
  /** With a 90% interval, as are the shares. On a scale of words the levels count from 1. */
  mean?: Estimated;
  /** For each level, or each run of levels that was asked for. */
  shares?: Estimated[];
}

interface Tally extends Pick<Lot, 'group' | 'unfamiliar' | 'problems' | 'flagged'> {
  readonly bins: Map<number, number>;
  readonly known: Map<number, number>;
  lowest?: { file: string; score: number };
  highest?: { file: string; score: number };
}

function hasNumbers(scale: Scale): boolean {
  return showsNumbers(scale) && spansOf(scale) !== undefined;
}

/** What each level adds to a mean. */
function numbersOf(scale: Scale): number[] {
  return scale.levels.map((_, level) => (hasNumbers(scale) ? (valueOfScore(scale, level) as number) : level + 1));
}

function estimated(draws: readonly number[]): Estimated {
  const value = mean(draws);
  const [low, high] = [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2].map((share) => quantile(draws, share));
  return { value, low: Math.min(low, value), high: Math.max(high, value) };
}

/** It keeps a few counts for each group, and nothing for each picture. */
export class Lots {
  private readonly tallies = new Map<string, Tally>();
  private readonly scale: Scale;
  private readonly shares: ShareModel;

  constructor(model: { scale: Scale; report: Report; validation?: ValidationScores }) {
    this.scale = model.scale;
    this.shares = new ShareModel(scoresOrConfusion(model), model.scale.levels.length, model.validation !== undefined);
  }

  add(group: readonly string[], member: LotMember): void {
    const key = JSON.stringify(group);
    const tally: Tally = this.tallies.get(key) ?? {
      group,
      unfamiliar: 0,
      problems: 0,
      flagged: 0,
      bins: new Map(),
      known: new Map(),
    };
    this.tallies.set(key, tally);
    if ('problem' in member) return void tally.problems++;
    const { file, given, score: own, rule } = member;
    if (given === undefined && isUnfamiliar(member)) return void tally.unfamiliar++;
    if (rule === 'yes') tally.flagged++;
    const [counts, bin] = given === undefined ? [tally.bins, this.shares.binOf(own)] : [tally.known, given];
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
    const score = given ?? own;
    if (score < (tally.lowest?.score ?? Infinity)) tally.lowest = { file, score };
    if (score > (tally.highest?.score ?? -Infinity)) tally.highest = { file, score };
  }

  /** In the order of their names. */
  groups(): Lot['group'][] {
    return Array.from(this.tallies.values(), ({ group }) => group).sort((a, b) =>
      naturalOrder(a.join('\n'), b.join('\n')),
    );
  }

  /** `runs` of levels, with both ends included, get one share each. */
  summaryOf(group: Lot['group'], runs = this.scale.levels.map((_, from) => ({ from, to: from }))): Lot {
    const { bins, known, lowest, highest, ...counts } = this.tallies.get(JSON.stringify(group)) as Tally;
    if (!lowest || !highest) return { ...counts, count: 0 };
    const numbers = numbersOf(this.scale);
    const draws = this.shares.draws(bins, known);
    return {
      ...counts,
      count: sum(bins.values()) + sum(known.values()),
      lowest: { file: lowest.file, level: levelOf(lowest.score, numbers.length) },
      highest: { file: highest.file, level: levelOf(highest.score, numbers.length) },
      mean: estimated(draws.map((shares) => dot(shares, numbers))),
      shares: runs.map(({ from, to }) => estimated(draws.map((shares) => sum(shares.slice(from, to + 1))))),
    };
  }

  *summaries(): Generator<Lot> {
    for (const group of this.groups()) yield this.summaryOf(group);
  }
}

/** Such as `3.2 (3.0 to 3.4)`, or `ripe, toward overripe`. */
export function meanText({ value, low, high }: Estimated, scale: Scale): string {
  if (!hasNumbers(scale)) return placeText(value - 1, scale);
  const digits = Math.abs(high) >= 100 ? 0 : Math.abs(high) >= 10 ? 1 : 2;
  const [centre, from, to] = [value, low, high].map((each) => each.toFixed(digits));
  return withUnit(centre, scale.unit) + (from === to ? '' : ` (${from} to ${to})`);
}
