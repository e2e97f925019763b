/** The scenes among a run's pictures, in any orientation. */
import { upright, uprightSize } from '../images/decoders/upright';
import type { Raster } from '../images/raster';
import { featuresOf } from '../inference/view';
import { turnedLayout } from '../math/layout';
import { sketcher } from '../math/neighbours';
import { chunks } from '../math/numbers';
import { findScenes } from '../math/scenes';
import { joinedGroups } from '../math/splits';
import { standardise, type Standard } from '../math/standardise';
import { turnsToMatch } from '../math/turned-copies';
import type { Part } from '../models/backbone';
import { openExtractor } from '../models/extractor';
import { batchSizeFor } from './batch-size';
import { layoutKey } from './features';
import { rastersOf, type HashedSample, type Pictures } from './pictures';
import type { Run } from './stages/types';
import { cached } from './workspace';

const LAYOUTS_TOGETHER = 64;

/** The network's input for a picture after an EXIF orientation is applied to it. */
async function turnedView(
  sample: HashedSample,
  orientation: number,
  { preprocessing, finder }: Pictures,
): Promise<Raster> {
  const view = { ...preprocessing, ...uprightSize(preprocessing, orientation) };
  const [{ width, height, data }] = await rastersOf(sample, finder, view);
  const rgba = new Uint8ClampedArray(4 * width * height).map((_, at) => data[at - (at >> 2)] ?? 0);
  const turned = upright({ width, height, rgba, orientation });
  return { width: turned.width, height: turned.height, data: turned.rgba.filter((_, at) => at % 4 < 3) };
}

/** `sketches` are of the features that `part` found, after `standard`. */
export async function scenesOf(
  run: Run,
  part: Part,
  samples: readonly HashedSample[],
  sketches: readonly Float32Array[],
  standard: Standard,
): Promise<number[]> {
  const { pictures, cache, device } = run;
  const layouts: Float32Array[] = [];
  const layoutsOf = (some: HashedSample[]): Promise<Float32Array[]> =>
    Promise.all(some.map((each) => pictures.layout(each)));
  for (const group of chunks(samples, LAYOUTS_TOGETHER))
    layouts.push(...(await cached(group, layoutKey, layoutsOf, cache)));
  const asTheyLie = findScenes(sketches, layouts);
  const turns = [...turnsToMatch(layouts)].map(([row, orientation]) => ({ row, orientation }));
  if (turns.length === 0) return asTheyLie;

  const network = await openExtractor(device.kernels, part);
  const turnedSketches = [...sketches];
  const sketchOf = sketcher(standard.mean.length);
  const keyOf = ({ row, orientation }: (typeof turns)[number]): string => `${samples[row].hash} turned ${orientation}`;
  const compute = async (some: typeof turns): Promise<Float32Array[]> => {
    const views = some.map(({ row, orientation }) => turnedView(samples[row], orientation, pictures));
    return featuresOf(network, await Promise.all(views), part.mirrored);
  };
  try {
    for (const group of chunks(turns, Math.ceil(Math.min(batchSizeFor(run, part), device.kernels.batchSize) / 2))) {
      const features = await cached(group, keyOf, compute, cache);
      group.forEach(({ row, orientation }, i) => {
        turnedSketches[row] = sketchOf(standardise(features[i], standard));
        layouts[row] = turnedLayout(layouts[row], orientation);
      });
    }
  } finally {
    network.dispose();
  }
  return joinedGroups(asTheyLie, findScenes(turnedSketches, layouts));
}
