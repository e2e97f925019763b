/** The head while the blocks below it learn. It is small, so it runs on the CPU. */
import { adamDirection } from '../math/adam';
import type { Slope } from '../math/loss';
import { dot } from '../math/numbers';
import type { Random } from '../math/random';
import { standardise, type Standard } from '../math/standardise';
import type { Head } from '../files/model-file';
import { rawHead } from './head/fit';

const DROPOUT = 0.3;
/** The full quick head already fits its training pictures, and would leave the blocks nothing to learn from. */
const START_SHARE = 0.3;
/** The head's steps, against those of a filter of the same RMS. */
const PACE = 2;

/** The weights on standardised features, with the bias last, and Adam's moments of them. */
export type HeadState = Record<'weight' | 'first' | 'second', Float32Array>;

export function startHead(quickWeights: Float32Array, meanLevel: number): HeadState {
  const weight = Float32Array.of(...quickWeights.map((value) => START_SHARE * value), meanLevel);
  return { weight, first: new Float32Array(weight.length), second: new Float32Array(weight.length) };
}

export function headOf({ weight }: HeadState, standard: Standard): Head {
  return rawHead(weight.subarray(0, -1), weight[weight.length - 1], standard);
}

export class TuningHead {
  private readonly rate: number;

  constructor(
    readonly state: HeadState,
    quickWeights: Float32Array,
    private readonly standard: Standard,
    private readonly slope: Slope,
  ) {
    this.rate = PACE * Math.sqrt(dot(quickWeights, quickWeights) / quickWeights.length);
  }

  score(features: Float32Array): number {
    return dot(standardise(features, this.standard), this.state.weight) + this.state.weight[features.length];
  }

  /** Takes a step of its own, and gives the scores and the mean loss's gradient by the features. */
  learn(
    features: Float32Array,
    truths: readonly number[],
    size: number,
    random: Random,
  ): { scores: number[]; featureGradient: Float32Array } {
    const { weight } = this.state;
    const count = weight.length - 1;
    const kept = new Float32Array(features.length).map(() => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));
    const inputs = standardise(features, this.standard);
    const featureGradient = new Float32Array(features.length);
    const gradient = new Float32Array(weight.length);
    const scores = truths.map((truth, picture) => {
      const at = picture * count;
      let score = weight[count];
      for (let i = 0; i < count; i++) score += weight[i] * kept[at + i] * inputs[at + i];
      const slope = this.slope(score, truth) / truths.length;
      for (let i = 0; i < count; i++) {
        gradient[i] += slope * kept[at + i] * inputs[at + i];
        featureGradient[at + i] = (slope * kept[at + i] * weight[i]) / this.standard.deviation[i];
      }
      gradient[count] += slope;
      return score;
    });
    for (let i = 0; i < weight.length; i++) {
      weight[i] -= size * (i < count ? this.rate : 1) * adamDirection(this.state, i, gradient[i]);
    }
    return { scores, featureGradient };
  }
}
