/** The standardised features of a run's pictures: a matrix that may be too large to hold, used a slab at a time. */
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

export class FeatureTable {
  /** For each row, how far it lies from the rows that set the standard. */
  readonly distances: number[] = [];
  /** For each row, a short vector that keeps its distance from the others. */
  readonly sketches: Float32Array[] = [];
  private readonly resident: DeviceMatrix[] = [];
  private readonly cache = new FeatureCache(0);

  private constructor(
    readonly kernels: Kernels,
    readonly rows: number,
    readonly width: number,
    readonly standard: Standard,
  ) {}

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

    const table = new FeatureTable(kernels, setsStandard.length, width, moments.standard());
    const sketch = sketcher(width);
    for (let index = 0; index * SLAB_ROWS < table.rows; index++) {
      const values = standardise(new Float32Array((await raw.take(index)) as ArrayBuffer), table.standard);
      for (let at = 0; at < values.length; at += width) {
        const among = setsStandard[table.distances.length] ? moments.count : Infinity;
        table.distances.push(distanceOf(values.subarray(at, at + width), among));
        table.sketches.push(sketch(values.subarray(at, at + width)));
      }
      if (index < RESIDENT_SLABS) table.resident.push(new DeviceMatrix(kernels, values, values.length / width));
      else table.cache.put(index, values.buffer);
    }
    return table;
  }

  private async eachSlab(use: (slab: DeviceMatrix, start: number) => Promise<void>): Promise<void> {
    for (let index = 0; index * SLAB_ROWS < this.rows; index++) {
      const bytes = await this.cache.get(index);
      const slab = bytes
        ? new DeviceMatrix(this.kernels, new Float32Array(bytes), bytes.byteLength / 4 / this.width)
        : this.resident[index];
      await use(slab, index * SLAB_ROWS);
      if (bytes) slab.dispose();
    }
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
    for (const slab of this.resident) slab.dispose();
  }
}
