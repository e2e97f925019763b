/**
 * Where a tensor's numbers lie in an array texture, four channels to a texel.
 *
 * A map's pictures are dealt out over up to eight layers, and lie one below the other in each. A fragment works on the
 * same pixel of every layer at once, so the weights that it reads serve all of them. A row that is too long for the
 * GPU is folded: cut into equal parts that lie one below the other. A texture's numbers are then in the tensor's own
 * order, and go to and from the GPU as they are.
 */

export interface Layout {
  /** In texels, after folding. */
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly channels: 3 | 4;
  /** How many rows of the texture hold one row of the map. */
  readonly folds: number;
}

/** How many layers a GPU can draw to at once. */
export type MostLayers = 4 | 8;

/** Eight are taken only where they leave no more places empty than four. */
export function layersFor(pictures: number, most: MostLayers): number {
  if (pictures <= 2) return pictures;
  return Math.ceil(pictures / 4) % 2 === 0 ? most : 4;
}

/** A map is folded until it is no wider than `widest`. */
export function layoutOf(shape: readonly number[], widest: number, mostLayers: MostLayers = 4): Layout {
  const last = shape[shape.length - 1];
  if (shape.length < 4) {
    const layers = shape.length === 3 ? shape[0] : 1;
    return { width: last / 4, height: shape[shape.length - 2], layers, channels: 4, folds: 1 };
  }
  const [pictures, height, width] = shape;
  const layers = layersFor(pictures, mostLayers);
  const channels = last === 3 ? 3 : 4;
  const length = (width * last) / channels;
  let folds = Math.ceil(length / widest);
  while (length % folds > 0) folds++;
  return { width: length / folds, height: folds * Math.ceil(pictures / layers) * height, layers, channels, folds };
}

export function fitsIn({ width, height }: Layout, largestSide: number): boolean {
  return Math.max(width, height) <= largestSide;
}
