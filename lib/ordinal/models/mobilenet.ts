/** MobileNetV2 from its input to the depthwise map of each block. */
import { BLOCKS, FEATURE_COUNT, FEATURE_LAYERS, featureOffset, type Weights } from './mobilenet-v2';
import type { Size } from '../math/types';
import { LINEAR, RELU6, type Kernels, type Layer } from '../backends/kernels';
import { uploadLayer } from './layers';
import { begin, readOne } from '../backends/read';
import { dispose, type Tensor2D, type Tensor4D } from '../backends/tensors';

/** Pictures of one size, each as RGB in [−1, 1], row by row. */
export interface Batch extends Size {
  readonly values: Float32Array;
}

export interface BlockMaps {
  readonly input: Tensor4D;
  readonly expanded: Tensor4D;
  readonly hidden: Tensor4D;
}

export class MobileNet {
  /** By name. Fine-tuning replaces those of the later blocks. */
  readonly layers: Record<string, Layer>;

  constructor(
    readonly kernels: Kernels,
    weights: Weights,
  ) {
    this.layers = Object.fromEntries(FEATURE_LAYERS.map(({ name }) => [name, uploadLayer(kernels, weights, name)]));
  }

  /**
   * Runs inside a `tidy`. Gives the features, and the maps of the blocks from `keepFrom` on; the earlier maps are freed
   * as soon as they are used.
   */
  forward({ values, width, height }: Batch, keepFrom = BLOCKS.length): { features: Tensor2D; maps: BlockMaps[] } {
    const { kernels, layers } = this;
    const pictures = values.length / (3 * width * height);
    const features = kernels.allocate<Tensor2D>([pictures, FEATURE_COUNT]);
    const maps: BlockMaps[] = [];
    let output = kernels.upload<Tensor4D>(values, [pictures, height, width, 3]);
    BLOCKS.forEach(({ stride, residual }, index) => {
      const [name, input] = [`block${index}`, output];
      const expanded =
        index === 0
          ? kernels.stem(input, layers.stem, 3, RELU6)
          : kernels.pointwise(input, layers[`${name}.expand`], RELU6);
      const hidden = kernels.depthwise(expanded, layers[`${name}.depthwise`], stride, RELU6);
      kernels.putMeans(hidden, { matrix: features, offset: featureOffset(index) });
      if (index < BLOCKS.length - 1) {
        output = kernels.pointwise(hidden, layers[`${name}.project`], LINEAR, residual ? input : undefined);
      }
      if (index >= keepFrom) maps[index] = { input, expanded, hidden };
      else dispose([input, expanded, hidden]);
    });
    return { features, maps };
  }

  /** FEATURE_COUNT numbers for each picture. */
  async features(batch: Batch): Promise<Float32Array> {
    return readOne(this.kernels, () => this.forward(batch).features);
  }

  /** The depthwise maps of one picture, each as [row, column, channel]. */
  hiddenMaps(batch: Batch): (Size & { values: Float32Array })[] {
    let maps: Tensor4D[] = [];
    const values = begin(this.kernels, () => (maps = this.forward(batch, 0).maps.map(({ hidden }) => hidden)))();
    return maps.map(({ shape }, i) => ({ height: shape[1], width: shape[2], values: values[i] }));
  }

  dispose(): void {
    dispose(this.layers);
  }
}
