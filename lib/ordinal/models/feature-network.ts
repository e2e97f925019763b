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

/** The map whose channel means are the standard deviations of this one's channels. */
function deviationShares({ width, height, values }: Grid): Grid {
  const pixels = width * height;
  const channels = values.length / (width * height);
  const meansOf = (map: Float32Array): Float64Array => {
    const means = new Float64Array(channels);
    for (let i = 0; i < map.length; i++) means[i % channels] += map[i] / pixels;
    return means;
  };
  const means = meansOf(values);
  const squares = values.map((value, i) => (value - means[i % channels]) ** 2);
  const deviations = meansOf(squares).map(Math.sqrt);
  return { width, height, values: squares.map((square, i) => square && square / deviations[i % channels]) };
}

/** Its features say how much each channel varies over the picture, and not how strong it is. */
export class DeviationNetwork extends FeatureNetwork {
  override async features(batch: Batch): Promise<Float32Array> {
    const { kernels, layout } = this;
    const shape = [batch.values.length / (3 * batch.width * batch.height), layout.count];
    const variances = await tidy(() => {
      const means = kernels.allocate(shape);
      const squares = kernels.allocate(shape);
      this.run(batch, [], (map, number) => {
        const offset = layout.offsets.get(number);
        if (offset === undefined) return;
        // The mean goes first, since E[x²] − E[x]² loses a flat channel's variance in rounding.
        kernels.globalAveragePool(map, { matrix: means, offset });
        const squared = kernels.squaredDeviations(map, { matrix: means, offset });
        kernels.globalAveragePool(squared, { matrix: squares, offset });
        squared.dispose();
      });
      return kernels.read(squares);
    });
    return variances.map(Math.sqrt);
  }

  override async pooledMaps(picture: Batch): Promise<Grid[]> {
    return (await super.pooledMaps(picture)).map(deviationShares);
  }
}
