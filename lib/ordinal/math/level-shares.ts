/**
 * The true levels of a lot, from its scores. Counting the answers leans to the model's usual mistakes, so each level's
 * known spread of scores is mixed until it fits the lot's. See docs/decisions.md.
 */
import { clamp, dot, range, rank, sum } from './numbers';
import { seeded } from './random';
import type { ValidationScores } from './types';

/** Each chain has its own bootstrap draw of the validation scores, and so many sweeps to settle and to keep. */
const CHAINS = { count: 24, settling: 12, kept: 16 };
/** About so many bins of scores cover the scale. Each score is blurred by this share of the errors' spread. */
const BINS = { count: 40, blur: 0.45 };
/** Each level borrows so many pictures from the straight line through all the levels. */
const BORROWED = 4;
/** The prior is worth so many pictures, spread evenly: for each level, and at most in all. */
const PRIOR = { each: 0.7, most: 5 };
/** A larger lot is thinned to this. The validation scores are then the larger doubt. */
const MOST_PICTURES = 2000;

/** The straight line from level to score, and the spread around it. One more picture on the diagonal keeps it sane. */
function lineThrough(
  levels: readonly number[],
  scores: readonly number[],
  levelCount: number,
): Record<'offset' | 'slope' | 'spread', number> {
  const [level, score] = [levels, scores].map((values) => sum(values) / Math.max(1, values.length));
  const away = levels.map((each) => each - level);
  const slope = (dot(away, scores) + 1) / (dot(away, away) + 1);
  const offset = score - slope * level;
  const squares = sum(scores.map((each, row) => (each - offset - slope * levels[row]) ** 2));
  return { offset, slope, spread: Math.sqrt((squares + (levelCount / 8) ** 2) / (scores.length + 1)) };
}

export class ShareModel {
  private readonly binsPerLevel: number;
  /** For each bin, the running sum of the shares in which its scores are blurred over the bins. */
  private readonly blurs: number[][];
  /** For each chain, each bin and each level: how likely that bin is. */
  private readonly likelihoods: Float64Array[][];

  /** Scores that are known only by their level are not `fine`, and get one bin for each. */
  constructor(
    { scores, levels, groups }: ValidationScores,
    private readonly levelCount: number,
    fine: boolean,
  ) {
    const perLevel = (this.binsPerLevel = fine ? Math.ceil(BINS.count / levelCount) : 1);
    const centres = range(perLevel * levelCount).map((bin) => (bin + 0.5) / perLevel - 0.5);
    const onScale = scores.map((score) => clamp(score, -0.5, levelCount - 0.5));
    const { offset, slope, spread } = lineThrough(levels, onScale, levelCount);
    // Student's t, so that no score is impossible for any level.
    function bump(centre: number, width: number): number[] {
      const heights = centres.map((each) => (1 + ((each - centre) / width) ** 2 / 20) ** -10.5);
      const total = sum(heights);
      return heights.map((height) => height / total);
    }
    const usual = range(levelCount).map((level) => bump(offset + slope * level, spread));
    const blurred = centres.map((centre) => bump(centre, fine ? BINS.blur * spread : 0.01));
    this.blurs = blurred.map((shares) => shares.map((_, bin) => sum(shares.slice(0, bin + 1))));
    const random = seeded(scores.length);
    this.likelihoods = range(CHAINS.count).map(() => {
      const weights = new Map(groups.map((group) => [group, -Math.log(1 - random())]));
      const seen = usual.map((shares) => shares.map((share) => BORROWED * share));
      scores.forEach((score, row) => {
        const weight = weights.get(groups[row]) as number;
        blurred[this.binOf(score)].forEach((share, bin) => (seen[levels[row]][bin] += weight * share));
      });
      const totals = seen.map(sum);
      return centres.map((_, bin) => Float64Array.from(seen, (own, level) => own[bin] / totals[level]));
    });
  }

  binOf(score: number): number {
    return clamp(Math.floor((score + 0.5) * this.binsPerLevel), 0, this.binsPerLevel * this.levelCount - 1);
  }

  /**
   * Draws of the lot's shares of the levels, by collapsed Gibbs sampling under a Dirichlet prior. `bins` counts its
   * scores, and `known` its pictures whose level is certain.
   */
  draws(bins: ReadonlyMap<number, number>, known: ReadonlyMap<number, number>): number[][] {
    const { levelCount } = this;
    const prior = Math.min(PRIOR.each, PRIOR.most / levelCount);
    const thinning = Math.min(1, MOST_PICTURES / (sum(bins.values()) + sum(known.values())));
    const pictures: number[] = [];
    let wanted = 0;
    for (const [bin, count] of [...bins].sort(([a], [b]) => a - b))
      for (wanted += thinning * count; pictures.length < Math.round(wanted);) pictures.push(bin);
    const random = seeded(pictures.length);
    const below = new Float64Array(levelCount);
    return this.likelihoods.flatMap((likelihood) => {
      const counts = range(levelCount).map((level) => thinning * (known.get(level) ?? 0));
      const levels = pictures.map((bin) => Math.floor(bin / this.binsPerLevel));
      for (const level of levels) counts[level]++;
      const total = sum(counts);
      // The lot's scores are blurred as the validation's were, or the shares would be corrected too far.
      const chances = pictures.map(
        (bin) => likelihood[Math.min(likelihood.length - 1, rank(this.blurs[bin], random()))],
      );
      const sweeps = range(CHAINS.settling + CHAINS.kept).map(() => {
        chances.forEach((chance, row) => {
          counts[levels[row]]--;
          let all = 0;
          for (let level = 0; level < levelCount; level++)
            below[level] = all += (counts[level] + prior) * chance[level];
          levels[row] = Math.min(levelCount - 1, rank(below, random() * all));
          counts[levels[row]]++;
        });
        return counts.map((count) => count / total);
      });
      return sweeps.slice(CHAINS.settling);
    });
  }
}
