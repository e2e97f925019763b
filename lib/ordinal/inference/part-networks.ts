/** The networks of a model's parts on a device, as one. */
import type { Kernels } from '../backends/kernels';
import { mirror, toBatch, type Raster } from '../images/raster';
import { refuse } from '../math/errors';
import { joined, midway, range, sum } from '../math/numbers';
import type { Size } from '../math/types';
import { featureCountOf, type Grid, type Part } from '../models/backbone';
import { openExtractor, type Extractor } from '../models/extractor';
import { featuresOf, partView } from './view';

/** How much of each of `from` equal cells lies in each of `to` equal cells: [from, to, share]. */
function overlaps(from: number, to: number): [number, number, number][] {
  return range(from).flatMap((i) =>
    range(to).flatMap((j): [number, number, number][] => {
      const share = Math.min(i + 1, ((j + 1) * from) / to) - Math.max(i, (j * from) / to);
      return share > 0 ? [[i, j, share]] : [];
    }),
  );
}

/**
 * The head is linear in means over pixels, so each pixel's part in the score is known exactly. The cells add up to the
 * head's score, less its score for the `average` features.
 */
export function heatOf(maps: readonly Grid[], kernel: Float32Array, average: Float32Array, size: Size): Float32Array {
  const heat = new Float32Array(size.width * size.height);
  let offset = 0;
  for (const { width, height, values } of maps) {
    const channels = values.length / (width * height);
    const parts = new Float64Array(width * height);
    for (let pixel = 0; pixel < parts.length; pixel++) {
      for (let c = 0; c < channels; c++)
        parts[pixel] += kernel[offset + c] * (values[pixel * channels + c] - average[offset + c]);
    }
    const columns = overlaps(width, size.width);
    for (const [y, row, down] of overlaps(height, size.height)) {
      for (const [x, column, across] of columns)
        heat[row * size.width + column] += (parts[y * width + x] * down * across) / parts.length;
    }
    offset += channels;
  }
  return heat;
}

export type PartOpener = (kernels: Kernels, part: Part) => Promise<Extractor>;

export class PartNetworks {
  private constructor(
    private readonly parts: readonly Part[],
    private readonly networks: readonly Extractor[],
  ) {}

  static async open(kernels: Kernels, parts: readonly Part[], open: PartOpener = openExtractor): Promise<PartNetworks> {
    const networks: Extractor[] = [];
    try {
      for (const part of parts) networks.push(await open(kernels, part));
    } catch (error) {
      for (const network of networks) network.dispose();
      throw error;
    }
    return new PartNetworks(parts, networks);
  }

  async features(input: Raster): Promise<Float32Array> {
    const vectors = this.parts.map((part, i) => featuresOf(this.networks[i], [partView(input, part)], part.mirrored));
    return joined((await Promise.all(vectors)).flat());
  }

  /**
   * `features` for the frames of a video, at half the work. Frames take turns: one renews the features of the view, and
   * the next those of its mirror image. The first does not wait for the mirror image.
   */
  alternating(): (input: Raster) => Promise<Float32Array> {
    const sides = this.parts.map((): Float32Array[] => []);
    const sideCount = this.parts.some(({ mirrored }) => mirrored) ? 2 : 1;
    let frames = 0;
    return async (input) => {
      const side = frames++ % sideCount;
      const renew = async (part: Part, i: number): Promise<Float32Array> => {
        const own = sides[i];
        if (part.mirrored || side === 0 || own.length === 0) {
          const view = partView(input, part);
          const at = part.mirrored ? Math.min(side, own.length) : 0;
          own[at] = await this.networks[i].features(toBatch([at === 0 ? view : mirror(view)]));
        }
        return own.length > 1 ? midway(own[0], own[1]) : own[0];
      };
      return joined(await Promise.all(this.parts.map(renew)));
    };
  }

  /** As `heatOf`, over all the parts. */
  async heat(input: Raster, kernel: Float32Array, average: Float32Array, size: Size): Promise<Float32Array> {
    const { width, height } = size;
    const starts = this.parts.map((_, i) => sum(this.parts.slice(0, i).map((part) => featureCountOf(part.backbone))));
    const heatOfPart = async (part: Part, i: number): Promise<Float32Array> => {
      const pooledMaps = this.networks[i].pooledMaps?.bind(this.networks[i]);
      if (!pooledMaps) refuse('A model on a TensorFlow.js MobileNet has no heat map.');
      const view = partView(input, part);
      const [plain, mirrored] = await Promise.all(
        (part.mirrored ? [view, mirror(view)] : [view]).map(async (each) =>
          heatOf(await pooledMaps(toBatch([each])), kernel.subarray(starts[i]), average.subarray(starts[i]), size),
        ),
      );
      return mirrored ? plain.map((value, at) => (value + mirrored[at + width - 1 - 2 * (at % width)]) / 2) : plain;
    };
    const heats = await Promise.all(this.parts.map(heatOfPart));
    return new Float32Array(width * height).map((_, cell) => sum(heats.map((heat) => heat[cell])));
  }

  dispose(): void {
    for (const network of this.networks) network.dispose();
  }
}
