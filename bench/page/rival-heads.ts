/** The usual heads for ordered levels, with the same features, relevances and kind of solver as ours. */
import { addScaled, best, clamp, dot, mean, pick, range, sigmoid, sum } from '../../lib/ordinal/math/numbers';
import { countLevels, levelOf } from '../../lib/ordinal/math/scale';
import type { Preconditioner, Regulariser } from '../../lib/ordinal/training/head/preconditioner';
import { evidenceOf, type Evidence } from '../../lib/ordinal/training/head/relevance';
import { addPenalty, lineSearch, penaltySlope } from '../../lib/ordinal/training/head/solver';
import type { FeatureTable } from '../../lib/ordinal/training/head/table';
import type { Split } from '../../lib/ordinal/training/plan';

/** From strong to weak. Each fit starts from the last, and the search ends when the held-out loss rises. */
const PENALTIES = [100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01];
const PASSES = 15;

/** A head's outputs are its scores, taken round in turn, each plus a bias of its own. */
export interface Rival {
  readonly scores: number;
  /** The biases that fit the levels' counts alone. */
  start(counts: readonly number[]): number[];
  /** Gives the loss, and writes its gradient by the outputs. */
  loss(outputs: Float64Array, truth: number, gradient: Float64Array): number;
  answer(outputs: Float64Array): number;
}

/** A logistic loss for "above level k?", for each of the first `asked` thresholds. */
function aboveLoss(outputs: Float64Array, truth: number, gradient: Float64Array, asked: number): number {
  let loss = 0;
  gradient.fill(0);
  for (let k = 0; k < Math.min(asked, outputs.length); k++) {
    gradient[k] = sigmoid(outputs[k]) - Number(truth > k);
    loss -= Math.log(Math.max(1e-12, 1 - Math.abs(gradient[k])));
  }
  return loss;
}

export function rivalsFor(levelCount: number): Record<string, Rival> {
  const thresholds = range(levelCount - 1);
  const odds = (above: readonly number[], below: readonly number[]): number =>
    Math.log((sum(above) + 0.5) / (sum(below) + 0.5));
  return {
    softmax: {
      scores: levelCount,
      start: (counts) => counts.map((count) => Math.log(count + 0.5)),
      loss(outputs, truth, gradient) {
        const largest = Math.max(...outputs);
        outputs.forEach((output, k) => (gradient[k] = Math.exp(output - largest)));
        const total = sum(gradient);
        gradient.forEach((value, k) => (gradient[k] = value / total - Number(k === truth)));
        return Math.log(total) + largest - outputs[truth];
      },
      answer: (outputs) => best(range(levelCount), (k) => -outputs[k]),
    },
    'squared error': {
      scores: 1,
      start: (counts) => [dot(counts, range(levelCount)) / sum(counts)],
      loss: ([output], truth, gradient) => (gradient[0] = output - truth) ** 2 / 2,
      answer: ([output]) => levelOf(output, levelCount),
    },
    // Cao, Mirjalili and Raschka, 2020: one score, and a learned bias for each threshold.
    CORAL: {
      scores: 1,
      start: (counts) => thresholds.map((k) => odds(counts.slice(k + 1), counts.slice(0, k + 1))),
      loss: (outputs, truth, gradient) => aboveLoss(outputs, truth, gradient, levelCount),
      answer: (outputs) => outputs.filter((output) => output > 0).length,
    },
    // Shi, Cao and Raschka, 2023: each threshold has its own score, and learns from the pictures that passed the last.
    CORN: {
      scores: levelCount - 1,
      start: (counts) => thresholds.map((k) => odds(counts.slice(k + 1), [counts[k]])),
      loss: (outputs, truth, gradient) => aboveLoss(outputs, truth, gradient, truth + 1),
      answer(outputs) {
        let chance = 1;
        return outputs.filter((output) => (chance *= sigmoid(output)) > 0.5).length;
      },
    },
  };
}

export interface Features {
  readonly table: FeatureTable;
  readonly preconditioner: Preconditioner;
  readonly levels: readonly number[];
  readonly levelCount: number;
}

/** Weights, with the scores that they give every row, and biases: a head, or a direction to move one in. */
interface Point {
  weights: Float32Array[];
  scores: Float32Array[];
  biases: Float32Array;
}

function dotAll(a: readonly Float32Array[], b: readonly Float32Array[]): number {
  return sum(a.map((vector, i) => dot(vector, b[i])));
}

class RivalHead {
  private readonly point: Point;
  private readonly outputs: Float64Array;
  private readonly gradient: Float64Array;

  constructor(
    private readonly rival: Rival,
    private readonly features: Features,
    fitted: readonly number[],
  ) {
    const { table, levels, levelCount } = features;
    const zeros = (length: number): Float32Array[] => range(rival.scores).map(() => new Float32Array(length));
    const biases = Float32Array.from(rival.start(countLevels(pick(levels, fitted), levelCount)));
    this.point = { weights: zeros(table.width), scores: zeros(table.rows), biases };
    [this.outputs, this.gradient] = [new Float64Array(biases.length), new Float64Array(biases.length)];
  }

  /** A row's loss, `size` along a direction. It leaves the outputs and the gradient in their fields. */
  loss(row: number, direction = this.point, size = 0): number {
    const { point, outputs, rival } = this;
    for (let k = 0; k < outputs.length; k++) {
      const score = k % rival.scores;
      outputs[k] =
        point.scores[score][row] + point.biases[k] + size * (direction.scores[score][row] + direction.biases[k]);
    }
    return rival.loss(outputs, this.features.levels[row], this.gradient);
  }

  answer(row: number): number {
    this.loss(row);
    return this.rival.answer(this.outputs);
  }

  /** The gradient of the mean loss and the penalty, by the weights and then by the biases. */
  private async gradients(rows: readonly number[], regulariser: Regulariser): Promise<Float32Array[]> {
    const { weights, scores, biases } = this.point;
    const byScores = scores.map(({ length }) => new Float32Array(length));
    const byBiases = biases.map(() => 0);
    for (const row of rows) {
      this.loss(row);
      this.gradient.forEach((value, k) => {
        byScores[k % scores.length][row] += value / rows.length;
        byBiases[k] += value / rows.length;
      });
    }
    const byWeights = await this.features.table.combine(byScores);
    byWeights.forEach((vector, i) => addPenalty(vector, weights[i], regulariser));
    return [...byWeights, byBiases];
  }

  /** Preconditioned conjugate gradients, after Polak and Ribière. */
  async fit({ rows, relevance }: Evidence, stiffness: number): Promise<void> {
    const regulariser = { stiffness, relevance };
    const { point, features } = this;
    const count = point.weights.length;
    // Roughly how sharply the loss bends: along one output, and along one score.
    const bend = clamp(2 / point.biases.length, 0.02, 1);
    let last: { gradients: Float32Array[]; size: number; way: Float32Array[] } | undefined;
    for (let pass = 0; pass < PASSES; pass++) {
      const gradients = await this.gradients(rows, regulariser);
      const steps = [
        ...(await features.preconditioner.solve(
          gradients.slice(0, count),
          (bend * point.biases.length) / count,
          point.weights.map(() => regulariser),
        )),
        gradients[count].map((value) => value / bend),
      ];
      const size = dotAll(gradients, steps);
      const keep = last ? Math.max(0, (size - dotAll(last.gradients, steps)) / last.size) || 0 : 0;
      const way = steps.map((step, i) => step.map((value, j) => keep * (last?.way[i][j] ?? 0) - value));
      last = { gradients, size, way };

      const weights = way.slice(0, count);
      const direction = { weights, scores: await features.table.times(weights), biases: way[count] };
      const byPenalty = weights.map((vector, i) => penaltySlope(point.weights[i], vector, regulariser));
      const step = lineSearch((distance) => {
        let slope = 0;
        for (const row of rows) {
          this.loss(row, direction, distance);
          this.gradient.forEach(
            (value, k) => (slope += value * (direction.scores[k % count][row] + direction.biases[k])),
          );
        }
        return slope / rows.length + sum(byPenalty.map((slopeAt) => slopeAt(distance)));
      });
      const from = [...weights, ...direction.scores, direction.biases];
      [...point.weights, ...point.scores, point.biases].forEach((vector, i) => addScaled(vector, step, from[i]));
    }
  }
}

/** Chooses the penalty on a hold-out, fits on all of the split's rows, and answers the `asked` ones. */
export async function rivalAnswers(
  rival: Rival,
  features: Features,
  { fit, validation }: Split,
  asked: readonly number[],
): Promise<number[]> {
  const head = new RivalHead(rival, features, fit);
  const [part, whole] = await evidenceOf(features.table, features.levels, [fit, [...fit, ...validation]]);
  let chosen = { penalty: PENALTIES[0], loss: Infinity };
  for (const penalty of PENALTIES) {
    await head.fit(part, penalty);
    const loss = mean(validation.map((row) => head.loss(row)));
    if (loss > chosen.loss) break;
    chosen = { penalty, loss };
  }
  for (let round = 0; round < 2; round++) await head.fit(whole, chosen.penalty);
  return asked.map((row) => head.answer(row));
}
