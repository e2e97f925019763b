/** A matrix on the device, for the products that fit the head. It is held as a layer with no bias. */
import { inQuads, withRowLength } from '../math/numbers';
import { LINEAR, type Kernels } from './kernels';
import { tidy, type Tensor } from './tensors';

/** Both operands and results are lists of vectors laid end to end, so many heads share one product. */
export class DeviceMatrix {
  private readonly columns: number;
  private readonly layer: Tensor;

  constructor(
    private readonly kernels: Kernels,
    values: Float32Array,
    readonly rows: number,
  ) {
    this.columns = values.length / rows;
    const padded = withRowLength(values, this.columns, inQuads(this.columns));
    this.layer = kernels.upload(padded, [inQuads(rows) + 1, inQuads(this.columns)]);
  }

  /** Vectors of the length `given` to ones of the length `wanted`. */
  private async apply(
    vectors: Float32Array,
    given: number,
    wanted: number,
    use: (map: Tensor) => Tensor,
  ): Promise<Float32Array> {
    const { kernels } = this;
    const shape = [vectors.length / given, 1, 1, inQuads(given)];
    const padded = withRowLength(vectors, given, inQuads(given));
    const result = await tidy(() => kernels.read(use(kernels.upload(padded, shape))));
    return withRowLength(result, inQuads(wanted), wanted);
  }

  /** The matrix times each vector: one number for each row. */
  times(vectors: Float32Array): Promise<Float32Array> {
    return this.apply(vectors, this.columns, this.rows, (map) => this.kernels.pointwiseInputGradient(map, this.layer));
  }

  /** For each vector, the sum of the rows weighted by it. */
  combine(vectors: Float32Array): Promise<Float32Array> {
    return this.apply(vectors, this.rows, this.columns, (map) => this.kernels.pointwise(map, this.layer, LINEAR));
  }

  dispose(): void {
    this.layer.dispose();
  }
}
