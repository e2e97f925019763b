/** Corrections of one model's head toward some of the examples. */
import type { Head, ModelFile } from '../files/model-file';
import { correctionAt, fitCorrection, likenessOf, type Correction, type Evidence } from '../math/correction';
import { addScaled, dot, interpolate, mean, range } from '../math/numbers';
import { phi } from '../math/phi';
import { naturalThresholds } from '../math/scale';
import { membersOf, Partition } from '../math/splits';
import { standardise } from '../math/standardise';
import { nearestTo, usualError, type Target } from './targets';

/** Pictures whose standardised features differ by less than this in the mean square are copies, or a burst. */
const SAME_SCENE = 0.06;
/** The least usual error, in levels. A model that made no error in training would otherwise be too sure of itself to learn. */
const LEAST_ERROR = 0.4;

export type Adaptable = Pick<ModelFile, 'manifest' | 'head' | 'standard' | 'places'>;

function scenesOf(likeness: readonly Float64Array[]): number[] {
  const partition = new Partition(likeness.length);
  likeness.forEach((own, a) => {
    for (const b of range(a)) if (own[a] + likeness[b][b] - 2 * own[b] < SAME_SCENE) partition.join(b, a);
  });
  return partition.groups();
}

export class Corrector {
  /** Each example's score before φ, from the model as it is. */
  readonly scores: number[];
  private readonly standardised: Float32Array[];
  /** Near-identical examples share a number. */
  readonly scenes: number[];
  /** How much of an example each is: those of one scene add up to one. */
  readonly shares: number[];
  private readonly evidence: Evidence;
  /** The score of the mean training picture, the model's usual error there, and a quarter of its scale. */
  private readonly centre: number;
  private readonly unit: number;
  private readonly quarter: number;

  constructor(
    private readonly model: Adaptable,
    features: readonly Float32Array[],
    targets: readonly Target[],
  ) {
    const { head, standard, manifest } = model;
    const { thresholds, calibration } = manifest;
    const natural = naturalThresholds(thresholds.length + 1);
    this.scores = features.map((each) => head.bias + dot(head.kernel, each));
    this.standardised = features.map((each) => standardise(each, standard));
    this.centre = head.bias + dot(head.kernel, standard.mean);
    this.unit = Math.max(LEAST_ERROR, usualError(calibration, phi(thresholds, this.centre)));
    // Pictures far from those trained on can score far off the scale.
    const farthest = mean(this.scores.map((score) => Math.abs(score - this.centre)));
    this.quarter = Math.max((thresholds.length + 1) / 4, farthest / 2);

    const likeness = likenessOf(this.standardised);
    this.scenes = scenesOf(likeness);
    this.shares = features.map(() => 1);
    for (const rows of membersOf(this.scenes)) for (const row of rows) this.shares[row] = 1 / rows.length;
    const given = this.scores.map((score) => phi(thresholds, score));
    const wanted = given.map((score, row) => nearestTo(score, targets[row]));
    const error = (row: number): number =>
      usualError(calibration, (given[row] + wanted[row]) / 2, targets[row].vagueness);
    this.evidence = {
      likeness,
      misses: wanted.map((score, row) => (interpolate(natural, thresholds, score, 1) - this.scores[row]) / this.unit),
      noise: given.map((_, row) => (error(row) / this.unit) ** 2 / this.shares[row]),
      places: this.scores.map((score) => (score - this.centre) / this.quarter),
    };
  }

  fit(rows: readonly number[]): Correction {
    return fitCorrection(this.evidence, rows);
  }

  /** The example's corrected score, before φ. */
  scoreOf(correction: Correction, row: number): number {
    return this.scores[row] + this.unit * correctionAt(correction, this.evidence, row);
  }

  /** The correction is linear in the features, so one head gives the corrected score. */
  headOf({ shift, stretch, weights }: Correction): Head {
    const { head, standard } = this.model;
    const direction = new Float32Array(head.kernel.length);
    weights.forEach((weight, row) => addScaled(direction, weight / direction.length, this.standardised[row]));
    const kernel = head.kernel.map(
      (weight, i) => weight + this.unit * ((stretch * weight) / this.quarter + direction[i] / standard.deviation[i]),
    );
    return { kernel, bias: this.centre + this.unit * shift - dot(kernel, standard.mean) };
  }
}
