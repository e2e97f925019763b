/** The standardised features of a run's pictures: a matrix that may be too large to hold, used a slab at a time. */
import { distinct } from '../../math/lists';
import { sketcher } from '../../math/neighbours';
import { addScaled, joined, range } from '../../math/numbers';
import { distanceOf, Moments, standardise, type Standard } from '../../math/standardise';
import type { Kernels } from '../../backends/kernels';
import { DeviceMatrix } from '../../backends/matrix';
import { FeatureCache } from '../feature-cache';

const SLAB_ROWS = 256;
/** So many slabs of 7 MB stay on the device. The rest pass through it. */
const RESIDENT_SLABS = 12;

/** A table of so many rows is small work. Its hundred read-backs cost a GPU more than it gains on the products. */
export const SMALL_TABLE = RESIDENT_SLABS * SLAB_ROWS;

export type Vectors = readonly Float32Array[];

/** Two rows that a head is to score alike. Their difference counts as much as `weight` pictures' errors. */
export interface Pair {
  readonly row: number;
  readonly view: number;
  readonly weight: number;
}

/** Adds the gradient of ½ size · Σ weight · difference², by each row's score. */
export function addPairGradients(
  gradient: Float32Array,
  scores: Float32Array,
  pairs: readonly Pair[],
  size: number,
): void {
  for (const { row, view, weight } of pairs) {
    const pull = size * weight * (scores[view] - scores[row]);
    gradient[view] += pull;
    gradient[row] -= pull;
  }
}

export class FeatureTable {
  /** For each row, how far it lies from the rows that set the standard. */
  readonly distances: number[] = [];
  /** For each picture, a short vector that keeps its distance from the others. */
  readonly sketches: Float32Array[] = [];
  pairs: readonly Pair[] = [];
  /** Those that are not on the device are in the cache, by their index. */
  private readonly slabs: { start: number; rows: number; matrix?: DeviceMatrix }[] = [];
  private readonly cache = new FeatureCache(0);

  private constructor(
    readonly kernels: Kernels,
    readonly width: number,
    readonly standard: Standard,
    /** For each picture. */
    readonly setsStandard: readonly boolean[],
  ) {}

  get rows(): number {
    return this.distances.length;
  }

  /** The standard is the features' means and deviations. Test pictures take no part in setting it. */
  static async from(
    kernels: Kernels,
    width: number,
    vectors: AsyncIterable<{ features: Float32Array; setsStandard: boolean }>,
  ): Promise<FeatureTable> {
    const raw = new FeatureCache(RESIDENT_SLABS * SLAB_ROWS * width * 4);
    const moments = new Moments(width);
    const setsStandard: boolean[] = [];
    const slab: Float32Array[] = [];
    const store = (): void => raw.put(Math.floor((setsStandard.length - 1) / SLAB_ROWS), joined(slab.splice(0)).buffer);
    for await (const vector of vectors) {
      if (vector.setsStandard) moments.add(vector.features);
      setsStandard.push(vector.setsStandard);
      if (slab.push(vector.features) === SLAB_ROWS) store();
    }
    if (slab.length > 0) store();

    const table = new FeatureTable(kernels, width, moments.standard(), setsStandard);
    const sketch = sketcher(width);
    for (let index = 0; table.rows < setsStandard.length; index++) {
      const values = new Float32Array((await raw.take(index)) as ArrayBuffer);
      table.addSlab(values, (row) => {
        table.sketches.push(sketch(row));
        return distanceOf(row, setsStandard[table.rows] ? moments.count : Infinity);
      });
    }
    return table;
  }

  private addSlab(features: Float32Array, distance: (standardised: Float32Array) => number): void {
    const { width, slabs } = this;
    const values = standardise(features, this.standard);
    const rows = values.length / width;
    const matrix = slabs.length < RESIDENT_SLABS ? new DeviceMatrix(this.kernels, values, rows) : undefined;
    if (!matrix) this.cache.put(slabs.length, values.buffer);
    slabs.push({ start: this.rows, rows, matrix });
    for (const row of range(rows)) this.distances.push(distance(values.subarray(row * width, (row + 1) * width)));
  }

  /** More rows, which leave the standard as it is. */
  async append(vectors: AsyncIterable<Float32Array>): Promise<void> {
    const slab: Float32Array[] = [];
    for await (const vector of vectors)
      if (slab.push(vector) === SLAB_ROWS) this.addSlab(joined(slab.splice(0)), distanceOf);
    if (slab.length > 0) this.addSlab(joined(slab), distanceOf);
  }

  private async eachSlab(use: (slab: DeviceMatrix, start: number) => Promise<void>): Promise<void> {
    for (const [index, { start, rows, matrix }] of this.slabs.entries()) {
      const slab =
        matrix ?? new DeviceMatrix(this.kernels, new Float32Array((await this.cache.get(index)) as ArrayBuffer), rows);
      await use(slab, start);
      if (!matrix) slab.dispose();
    }
  }

  /** The standardised features of some rows. */
  async read(rows: readonly number[]): Promise<Float32Array[]> {
    const found = new Map<number, Float32Array>();
    await this.eachSlab(async (slab, start) => {
      const own = distinct(rows).filter((row) => row >= start && row < start + slab.rows);
      if (own.length === 0) return;
      const factors = new Float32Array(own.length * slab.rows);
      own.forEach((row, i) => (factors[i * slab.rows + row - start] = 1));
      const values = await slab.combine(factors);
      own.forEach((row, i) => found.set(row, values.subarray(i * this.width, (i + 1) * this.width)));
    });
    return rows.map((row) => found.get(row) as Float32Array);
  }

  /** For each vector of weights, every row's dot product with it. */
  async times(weights: Vectors): Promise<Float32Array[]> {
    const all = joined(weights);
    const results = weights.map(() => new Float32Array(this.rows));
    await this.eachSlab(async (slab, start) => {
      const values = await slab.times(all);
      results.forEach((result, i) => result.set(values.subarray(i * slab.rows, (i + 1) * slab.rows), start));
    });
    return results;
  }

  /** For each vector of one factor a row, the sum of the rows times their factors. */
  async combine(factors: Vectors): Promise<Float32Array[]> {
    const total = new Float32Array(factors.length * this.width);
    await this.eachSlab(async (slab, start) => {
      const own = factors.map((vector) => vector.subarray(start, start + slab.rows));
      addScaled(total, 1, await slab.combine(joined(own)));
    });
    return range(factors.length).map((i) => total.subarray(i * this.width, (i + 1) * this.width));
  }

  dispose(): void {
    for (const { matrix } of this.slabs) matrix?.dispose();
  }
}
