/**
 * Bradley–Terry with a Gaussian-process prior: P(a is above b) = sigmoid(score a − score b), and pictures that look
 * alike are expected to score alike. A score is shared · (row · w) + own · u, where w and u are standard normal.
 */
import { factorOfSum, solveLower } from './cholesky';
import { rowsOf, type Embedding } from './embedding';
import { addScaled, dot, sigmoid, softplus, sum } from './numbers';

/** The prior's deviation of the part of a score that follows from the picture's features, and of the part that does not. */
const PRIOR = { shared: 1, own: 0.4 };
/** A fit ends when the gradient is this short. The weights are then that near to the best ones. */
const TOLERANCE = 0.003;
const NEWTON_STEPS = 50;
const SOLVER_STEPS = 100;

/** Rows of the embedding. A tie counts as half a win for each. */
export interface RowComparison {
  readonly higher: number;
  readonly lower: number;
  readonly tie?: boolean;
}

/** Solves (a symmetric matrix) x = right by conjugate gradients, until a tenth of `right` is left. */
function solve(times: (x: Float32Array) => Float32Array, right: Float32Array): Float32Array {
  const x = new Float32Array(right.length);
  const left = right.slice();
  let direction = right.slice();
  let size = dot(right, right);
  const enough = size / 100;
  for (let step = 0; step < SOLVER_STEPS && size > enough; step++) {
    const image = times(direction);
    const length = size / dot(direction, image);
    addScaled(x, length, direction);
    addScaled(left, -length, image);
    const former = size;
    const next = left.slice();
    size = dot(left, left);
    addScaled(next, size / former, direction);
    direction = next;
  }
  return x;
}

export class Ranker {
  private readonly rows: Float32Array[];
  private readonly width: number;
  /** For each picture, the prior's deviation of its own part. */
  private readonly own: number[];
  /** w, and then u. Each fit starts from the last. */
  private weights: Float32Array;
  private outcomes: readonly RowComparison[] = [];

  constructor(embedding: Embedding) {
    this.rows = rowsOf(embedding);
    this.width = embedding.width;
    this.own = Array.from(embedding.own, (variance) => Math.hypot(PRIOR.own, PRIOR.shared * Math.sqrt(variance)));
    this.weights = new Float32Array(this.width + this.rows.length);
  }

  private score(row: number, weights = this.weights): number {
    return PRIOR.shared * dot(this.rows[row], weights) + this.own[row] * weights[this.width + row];
  }

  /** For each outcome, the higher one's score less the lower one's. */
  private gaps(weights: Float32Array, compared: readonly number[]): number[] {
    const scores = new Float32Array(this.rows.length);
    for (const row of compared) scores[row] = this.score(row, weights);
    return this.outcomes.map(({ higher, lower }) => scores[higher] - scores[lower]);
  }

  /** `start`, plus the derivative of each gap by the weights times its factor. */
  private pullBack(start: Float32Array, factors: readonly number[], compared: readonly number[]): Float32Array {
    const result = start.slice();
    const byRow = new Float32Array(this.rows.length);
    this.outcomes.forEach(({ higher, lower }, i) => {
      byRow[higher] += factors[i];
      byRow[lower] -= factors[i];
    });
    for (const row of compared) {
      addScaled(result, PRIOR.shared * byRow[row], this.rows[row]);
      result[this.width + row] += this.own[row] * byRow[row];
    }
    return result;
  }

  /** By Newton's method. */
  fit(outcomes: readonly RowComparison[]): this {
    this.outcomes = outcomes;
    const compared = [...new Set(outcomes.flatMap(({ higher, lower }) => [higher, lower]))];
    const lossOf = (weights: Float32Array): number =>
      dot(weights, weights) / 2 +
      sum(this.gaps(weights, compared).map((gap, i) => softplus(-gap) + (outcomes[i].tie ? gap / 2 : 0)));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const wins = this.gaps(this.weights, compared).map(sigmoid);
      const slopes = wins.map((win, i) => win - (outcomes[i].tie ? 0.5 : 1));
      const gradient = this.pullBack(this.weights, slopes, compared);
      if (dot(gradient, gradient) < TOLERANCE ** 2) break;
      const curve = (x: Float32Array): number[] =>
        this.gaps(x, compared).map((gap, i) => gap * wins[i] * (1 - wins[i]));
      const direction = solve((x) => this.pullBack(x, curve(x), compared), gradient);
      // Rounding hides any gain below this.
      const limit = lossOf(this.weights) * (1 + 1e-6);
      const next = this.weights.slice();
      addScaled(next, -1, direction);
      for (let back = 0.5; lossOf(next) > limit && back > 1e-3; back /= 2) addScaled(next, back, direction);
      this.weights = next;
    }
    return this;
  }

  scores(): number[] {
    return this.rows.map((_, row) => this.score(row));
  }

  /**
   * Each score's standard error, by Laplace's approximation. A comparison is taken as a measurement of each of its two
   * pictures, which is noisier by what is unknown of the other.
   */
  spreads(): number[] {
    const { rows, own, outcomes } = this;
    const scores = this.scores();
    const precisionsUnder = (variances: readonly number[]): number[] => {
      const precisions = rows.map(() => 0);
      for (const { higher, lower } of outcomes) {
        const noise = 1 / (sigmoid(scores[higher] - scores[lower]) * sigmoid(scores[lower] - scores[higher]));
        precisions[higher] += 1 / (noise + variances[lower]);
        precisions[lower] += 1 / (noise + variances[higher]);
      }
      return precisions;
    };
    const rough = precisionsUnder(rows.map(() => 0)).map((precision, row) => 1 / (precision + own[row] ** -2));
    const precisions = precisionsUnder(rough);
    // The share of a picture's own variance that its comparisons leave.
    const left = precisions.map((precision, row) => 1 / (1 + precision * own[row] ** 2));
    const terms = rows.map((row, i) => [PRIOR.shared ** 2 * precisions[i] * left[i], row] as const);
    const factor = factorOfSum(
      this.width,
      terms.filter(([weight]) => weight > 0),
    );
    return rows.map((row, i) => {
      const shared = solveLower(factor, row);
      return Math.sqrt(left[i] * own[i] ** 2 + (left[i] * PRIOR.shared) ** 2 * dot(shared, shared));
    });
  }
}
