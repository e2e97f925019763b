/** The correction of a score from a few examples: a Gaussian process with a linear kernel. See docs/adapting.md. */
import { cholesky, solveLower } from './cholesky';
import { best, dot, mean, range, sum } from './numbers';

/** The prior variance of each part, in squares of the model's usual error. */
const PRIOR = { shift: 0.4, stretch: 0.1, features: 0.7 };
/** The prior is scaled by the likeliest of these, so that examples which agree with the model hardly move it. */
const STRENGTHS = [0.05, 0.25, 1, 4, 16];
/** What a strength's squared logarithm costs, in log-likelihood. */
const STRENGTH_COST = 0.1;
/** The noise follows Student's t with so many degrees of freedom, so that one wrong label cannot take over. */
const FREEDOM = 4;
const ROUNDS = 3;

/** Each list has an entry for each example. Errors are in units of the model's usual error. */
export interface Evidence {
  /** The wanted score less the model's. */
  readonly misses: readonly number[];
  /** The variance of each miss that no correction could remove. */
  readonly noise: readonly number[];
  /** The model's score, from about −2 to 2 over its scale. */
  readonly places: readonly number[];
  /** The mean products of the examples' standardised features. */
  readonly likeness: readonly Float64Array[];
}

/** It adds shift + stretch · place + Σ weights_i · (likeness to example i). Unused examples weigh nothing. */
export interface Correction {
  readonly shift: number;
  readonly stretch: number;
  readonly weights: number[];
}

export function likenessOf(standardised: readonly Float32Array[]): Float64Array[] {
  const likeness = standardised.map(() => new Float64Array(standardised.length));
  standardised.forEach((own, i) => {
    for (let j = 0; j <= i; j++) likeness[i][j] = likeness[j][i] = dot(own, standardised[j]) / own.length;
  });
  return likeness;
}

/** The x with L Lᵀ x = `right`. */
function solve(factor: Float64Array, right: readonly number[]): number[] {
  const x = [...solveLower(factor, right)];
  const size = right.length;
  for (let i = size - 1; i >= 0; i--) {
    x[i] /= factor[i * size + i];
    for (let k = 0; k < i; k++) x[k] -= factor[i * size + k] * x[i];
  }
  return x;
}

/** From the examples in `rows`. With none, it corrects nothing. */
export function fitCorrection({ misses, noise, places, likeness }: Evidence, rows: readonly number[]): Correction {
  const size = rows.length;
  const wanted = rows.map((row) => misses[row]);
  // Pictures far from those trained on have large features, which must not buy them a looser prior.
  const features = PRIOR.features / Math.max(1, size && mean(rows.map((row) => likeness[row][row])));
  const factorOf = (strength: number, variances: readonly number[]): Float64Array => {
    const matrix = new Float64Array(size * size);
    rows.forEach((a, i) => {
      for (let j = 0; j <= i; j++) {
        const prior = PRIOR.shift + PRIOR.stretch * places[a] * places[rows[j]] + features * likeness[a][rows[j]];
        matrix[i * size + j] = strength * prior + (i === j ? variances[i] : 0);
      }
    });
    return cholesky(matrix, size);
  };
  const surprise = (strength: number, variances: readonly number[]): number => {
    const factor = factorOf(strength, variances);
    const whitened = solveLower(factor, wanted);
    const volume = sum(range(size).map((i) => Math.log(factor[i * size + i])));
    return dot(whitened, whitened) / 2 + volume + STRENGTH_COST * Math.log(strength) ** 2;
  };
  /** The variances that Student's t gives each example, by how far the fit leaves it. */
  const tolerant = (strength: number): number[] => {
    let variances = rows.map((row) => noise[row]);
    for (let round = 0; round < ROUNDS; round++) {
      const left = solve(factorOf(strength, variances), wanted).map((pull, i) => pull * variances[i]);
      variances = rows.map((row, i) => (FREEDOM * noise[row] + left[i] ** 2) / (FREEDOM + 1));
    }
    return variances;
  };

  // Wrong labels are discounted first, since a prior that is loose enough would explain them.
  const discounted = tolerant(1).map((variance, i) => Math.max(variance, noise[rows[i]]));
  const strength = best(STRENGTHS, (each) => surprise(each, discounted));
  const pulls = solve(factorOf(strength, tolerant(strength)), wanted).map((pull) => strength * pull);
  const weights = misses.map(() => 0);
  rows.forEach((row, i) => (weights[row] = features * pulls[i]));
  return {
    shift: PRIOR.shift * sum(pulls),
    stretch: PRIOR.stretch * sum(rows.map((row, i) => pulls[i] * places[row])),
    weights,
  };
}

export function correctionAt({ shift, stretch, weights }: Correction, evidence: Evidence, row: number): number {
  return shift + stretch * evidence.places[row] + dot(weights, evidence.likeness[row]);
}
