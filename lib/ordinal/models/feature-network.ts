/** A backbone on our own kernels, from pictures to the means of its pooled maps. */
import type { Kernels } from '../backends/kernels';
import { tidy, type Tensor } from '../backends/tensors';
import { architectureOf, type Batch, type Extractor, type Grid, type OwnBackbone } from './backbone';
import { featureLayout } from './graph';
import { Network } from './network';

export class FeatureNetwork extends Network implements Extractor {
  readonly layout: ReturnType<typeof featureLayout>;

  constructor(kernels: Kernels, backbone: OwnBackbone) {
    const architecture = architectureOf(backbone);
    super(kernels, architecture.layers, backbone.weights);
    this.layout = featureLayout(architecture);
  }

  /** As `run`, with the features: a row for each picture. */
  forward(batch: Batch, kept: readonly number[] = []): { features: Tensor; maps: Tensor[] } {
    const { kernels, layout } = this;
    const features = kernels.allocate([batch.values.length / (3 * batch.width * batch.height), layout.count]);
    const maps = this.run(batch, kept, (map, number) => {
      const offset = layout.offsets.get(number);
      if (offset !== undefined) kernels.globalAveragePool(map, { matrix: features, offset });
    });
    return { features, maps };
  }

  async features(batch: Batch): Promise<Float32Array> {
    return tidy(() => this.kernels.read(this.forward(batch).features));
  }

  async pooledMaps(picture: Batch): Promise<Grid[]> {
    const pooled = [...this.layout.offsets.keys()];
    const gridOf = async (map: Tensor): Promise<Grid> => {
      const [, height, width] = map.shape;
      return { height, width, values: await this.kernels.read(map) };
    };
    return tidy(() => {
      const maps = this.run(picture, pooled);
      return Promise.all(pooled.map((number) => gridOf(maps[number])));
    });
  }
}
