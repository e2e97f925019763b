/**
 * Fits many linear heads at once by preconditioned conjugate gradients. Each is a column of the same two matrix
 * products, so folds and penalties cost one pass over the features between them.
 */
import { adam } from '../../math/adam';
import { addScaled, dot, mean, pick, rank, sum } from '../../math/numbers';
import { addPhiGradient, phi, phiSlope, thresholdsFromWidths, widthGradient } from '../../math/phi';
import type { Objective } from './objective';
import type { Preconditioner, Regulariser } from './preconditioner';
import type { Evidence } from './relevance';
import { addPairGradients, type FeatureTable, type Pair } from './table';

const LINE_STEPS = 6;
const PHI_STEPS = 3;
const PHI_RATE = 0.03;
/** Holds φ near the identity. It counts for more on a long scale, where each level has few pictures to go by. */
const PHI_PRIOR = 0.3;

/**
 * A head on standardised features. It minimises the mean loss on its rows and their pairs, plus
 * ½ penalty · Σ (weight / spread)² / relevance.
 */
export interface Column extends Evidence {
  readonly penalty: number;
  readonly weights: Float32Array;
  bias: number;
  /** The score of every row of the table, before φ. */
  readonly scores: Float32Array;
  /** Present where φ learns with the head. */
  thresholds?: number[];
}

export interface HeadProblem {
  readonly table: FeatureTable;
  readonly levels: readonly number[];
  readonly levelCount: number;
  readonly preconditioner: Preconditioner;
  /** Called after each pass over the features. */
  readonly onPass: () => void;
}

/** A head that starts at the mean of `starts`, or else at the mean level. */
export function newColumn(
  { table, levels }: HeadProblem,
  { rows, relevance }: Evidence,
  penalty: number,
  starts: readonly Column[] = [],
): Column {
  const bias = mean(starts.length > 0 ? starts.map((start) => start.bias) : pick(levels, rows));
  const weights = new Float32Array(table.width);
  const scores = new Float32Array(table.rows).fill(starts.length > 0 ? 0 : bias);
  for (const start of starts) {
    addScaled(weights, 1 / starts.length, start.weights);
    addScaled(scores, 1 / starts.length, start.scores);
  }
  return { rows, relevance, penalty, weights, bias, scores };
}

/** The zero of a rising function that is negative at 0, by doubling and then by secants. */
export function lineSearch(slopeAt: (step: number) => number): number {
  let low = 0;
  let lowSlope = slopeAt(0);
  let high = 1;
  let highSlope = slopeAt(1);
  if (!(lowSlope < 0)) return 0;
  while (highSlope < 0 && high < 1e4) [low, lowSlope, high, highSlope] = [high, highSlope, 3 * high, slopeAt(3 * high)];
  if (!(highSlope > 0)) return low;
  let step = low;
  for (let i = 0; i < LINE_STEPS; i++) {
    step = low - (lowSlope * (high - low)) / (highSlope - lowSlope);
    const slope = slopeAt(step);
    // Halving the end that stays keeps it from staying for ever.
    if (slope < 0) [low, lowSlope, highSlope] = [step, slope, highSlope / 1.5];
    else [high, highSlope, lowSlope] = [step, slope, lowSlope / 1.5];
  }
  return step;
}

/** Adds the gradient of the penalty on `weights`. */
export function addPenalty(gradient: Float32Array, weights: Float32Array, { stiffness, relevance }: Regulariser): void {
  for (let i = 0; i < weights.length; i++) gradient[i] += (stiffness * weights[i]) / relevance[i];
}

/** The penalty's slope at so many steps from `weights` along `direction`. */
export function penaltySlope(
  weights: Float32Array,
  direction: Float32Array,
  { stiffness, relevance }: Regulariser,
): (step: number) => number {
  let along = 0;
  let length = 0;
  for (let i = 0; i < weights.length; i++) {
    const scaled = direction[i] / relevance[i];
    along += scaled * weights[i];
    length += scaled * direction[i];
  }
  return (step) => stiffness * (along + step * length);
}

/** One column's state between passes. */
class Descent {
  private readonly direction: Float32Array;
  private biasDirection = 0;
  private last?: { gradient: Float32Array; biasGradient: number; size: number };
  private readonly logWidths: number[];
  private readonly moveWidths: ReturnType<typeof adam>;
  private readonly pairs: readonly Pair[];
  private readonly pairSize: number;
  readonly regulariser: Regulariser;

  constructor(
    private readonly problem: HeadProblem,
    private readonly objective: Objective,
    private readonly column: Column,
  ) {
    this.direction = new Float32Array(problem.table.width);
    this.logWidths = new Array<number>(problem.levelCount - 2).fill(0);
    this.moveWidths = adam(this.logWidths);
    const own = new Set(column.rows);
    this.pairs = problem.table.pairs.filter(({ row, weight }) => weight > 0 && own.has(row));
    this.pairSize = 1 / (column.rows.length * objective.spread ** 2);
    this.regulariser = { stiffness: column.penalty / objective.spread ** 2, relevance: column.relevance };
  }

  private slope(score: number, row: number): number {
    const { thresholds } = this.column;
    const truth = this.problem.levels[row];
    if (!thresholds) return this.objective.slope(score, truth);
    return this.objective.slope(phi(thresholds, score), truth) * phiSlope(thresholds, rank(thresholds, score));
  }

  /** The mean loss's gradient by each row's score. */
  scoreGradients(): Float32Array {
    const { rows, scores } = this.column;
    const gradient = new Float32Array(scores.length);
    for (const row of rows) gradient[row] = this.slope(scores[row], row) / rows.length;
    addPairGradients(gradient, scores, this.pairs, this.pairSize);
    return gradient;
  }

  /** Polak and Ribière's next direction, from the gradients by the weights and the bias, and the preconditioned step. */
  turn(gradient: Float32Array, biasGradient: number, step: Float32Array): Float32Array {
    const biasStep = biasGradient * this.objective.spread ** 2;
    const size = dot(gradient, step) + biasGradient * biasStep;
    const { last } = this;
    const keep =
      last && last.size > 0
        ? Math.max(0, (size - dot(last.gradient, step) - last.biasGradient * biasStep) / last.size)
        : 0;
    for (let i = 0; i < step.length; i++) this.direction[i] = keep * this.direction[i] - step[i];
    this.biasDirection = keep * this.biasDirection - biasStep;
    this.last = { gradient, biasGradient, size };
    return this.direction;
  }

  /** Scores are linear in the weights, so the best step is found from how the direction `moves` them. */
  advance(moves: Float32Array): void {
    const { column, direction } = this;
    for (let row = 0; row < moves.length; row++) moves[row] += this.biasDirection;
    const penaltySlopeAt = penaltySlope(column.weights, direction, this.regulariser);
    const pulls = new Float32Array(moves.length);
    addPairGradients(pulls, moves, this.pairs, this.pairSize);
    const [pairSlope, pairBend] = [column.scores, moves].map((scores) => dot(pulls, scores));
    const step = lineSearch((size) => {
      let slope = 0;
      for (const row of column.rows) slope += moves[row] * this.slope(column.scores[row] + size * moves[row], row);
      return slope / column.rows.length + penaltySlopeAt(size) + pairSlope + size * pairBend;
    });
    addScaled(column.weights, step, direction);
    addScaled(column.scores, step, moves);
    column.bias += step * this.biasDirection;
    for (let i = 0; column.thresholds && i < PHI_STEPS; i++) column.thresholds = this.bend(column.thresholds);
  }

  private bend(thresholds: readonly number[]): number[] {
    const { rows, scores } = this.column;
    const gradient = thresholds.map(() => 0);
    for (const row of rows) {
      const slope = this.objective.slope(phi(thresholds, scores[row]), this.problem.levels[row]);
      addPhiGradient(thresholds, scores[row], slope, gradient);
    }
    const prior = PHI_PRIOR * (thresholds.length / this.objective.spread) ** 2;
    this.moveWidths(
      widthGradient(thresholds, gradient).map((value, k) => value + prior * this.logWidths[k]),
      PHI_RATE,
    );
    return thresholdsFromWidths(this.logWidths);
  }
}

export async function solve(
  problem: HeadProblem,
  objective: Objective,
  columns: readonly Column[],
  passes: number,
): Promise<void> {
  const descents = columns.map((column) => new Descent(problem, objective, column));
  const regularisers = descents.map(({ regulariser }) => regulariser);
  for (let pass = 0; pass < passes; pass++) {
    const scoreGradients = descents.map((descent) => descent.scoreGradients());
    const gradients = await problem.table.combine(scoreGradients);
    gradients.forEach((gradient, i) => addPenalty(gradient, columns[i].weights, regularisers[i]));
    const steps = await problem.preconditioner.solve(gradients, objective.spread ** -2, regularisers);
    const directions = descents.map((descent, i) => descent.turn(gradients[i], sum(scoreGradients[i]), steps[i]));
    const moves = await problem.table.times(directions);
    descents.forEach((descent, i) => descent.advance(moves[i]));
    problem.onPass();
  }
}
