/** Changed views of some training pictures. A head is taught to give each the score of its picture. */
import { CHANGED, lightOf, relit } from '../images/changes';
import type { Raster } from '../images/raster';
import { AUGMENTATION_OF, LIGHT_PICTURES } from '../math/changes';
import { RungError } from '../math/errors';
import { deviation, mean, range } from '../math/numbers';
import { seeded } from '../math/random';
import { drawViews, numberOf, type View, type Views } from './draw-views';
import { extract } from './features';
import type { PlannedPart } from './parts';
import { asRefusal, inHashOrder, type HashedSample } from './pictures';
import type { Dataset, Run } from './stages/types';
import { cached, type FeatureStore } from './workspace';

/** Two lights differ where the mean square of the cells' differences is so many of its standard errors. */
const OTHER_LIGHT = 4;
/** Keeps the gain of a dark cell within bounds. */
const DARK = 4;

async function lightsOf({ inputs, workspace }: Run, samples: readonly HashedSample[]): Promise<Float32Array[]> {
  async function compute(some: HashedSample[]): Promise<Float32Array[]> {
    const lights = [];
    for (const sample of some) {
      const raster = await inputs.raster(sample).catch(asRefusal);
      lights.push(raster instanceof RungError ? new Float32Array(0) : lightOf(raster));
    }
    return lights;
  }
  const some = inHashOrder(samples).slice(0, LIGHT_PICTURES);
  return (await cached(some, ({ hash }) => `${hash} light`, compute, workspace)).filter(({ length }) => length > 0);
}

async function gainsOf(run: Run, labelled: readonly HashedSample[]): Promise<Float32Array | undefined> {
  // Whole pictures say nothing of the light on a cut-out object.
  const there = await lightsOf(run, run.settings.view === 'object' ? [] : run.unlabelled);
  if (there.length === 0) return undefined;
  const here = await lightsOf(run, labelled);
  const cells = range(here[0].length).map((cell) => {
    const [own, other] = [here, there].map((lights) => lights.map((light) => light[cell] + DARK));
    const error = 1 + deviation(own) ** 2 * (1 / own.length + 1 / other.length);
    return { gain: mean(other) / mean(own), size: (mean(other) - mean(own)) ** 2 / error };
  });
  return mean(cells.map(({ size }) => size)) > OTHER_LIGHT ? Float32Array.from(cells, ({ gain }) => gain) : undefined;
}

/** Only the `heldOut` rows can show what a change does to a fine-tuned network, so they get as many views again. */
export async function planViews(run: Run, usable: readonly HashedSample[], heldOut: readonly number[]): Promise<Views> {
  const drawn = [...drawViews(usable), ...drawViews(usable, heldOut)];
  const gains = await gainsOf(
    run,
    [...new Set(drawn.map(({ row }) => row))].map((row) => usable[row]),
  );
  // A face or an object is cut out at one size, wherever the camera stood.
  const applies = ({ change }: View): boolean =>
    change === 'unlabelled'
      ? gains !== undefined
      : run.settings.view === 'frame' || AUGMENTATION_OF[change] !== 'geometry';
  const once = new Map(drawn.filter(applies).map((view) => [`${view.row} ${view.seed}`, view]));
  return { list: [...once.values()], gains };
}

/** The views' features under a part's network. One side of each is enough, as its mirror image would teach the same. */
export async function* viewFeatures(
  run: Run,
  { part, phases: [, phase] }: PlannedPart,
  { usable, views: { list, gains } }: Pick<Dataset, 'usable' | 'views'>,
  store?: FeatureStore,
): AsyncGenerator<Float32Array> {
  const views = new Map(
    list.map((view) => [{ ...usable[view.row], hash: `${usable[view.row].hash} ${view.change} ${view.seed}` }, view]),
  );
  async function rasterOf(sample: HashedSample): Promise<Raster> {
    const { row, change, seed } = views.get(sample) as View;
    const raster = await run.inputs.raster(usable[row]);
    if (change === 'unlabelled') return relit(raster, gains as Float32Array);
    return CHANGED[change](raster, seeded(numberOf(usable[row]), seed));
  }
  // The unlabelled pictures may be others next time.
  const cache: FeatureStore | undefined = store && {
    ...store,
    putFeatures: (entries) => store.putFeatures(entries.filter(({ hash }) => !hash.includes(' unlabelled '))),
  };
  let done = 0;
  for await (const each of extract(run, { ...part, mirrored: false }, run.inputs, [...views.keys()], {
    cache,
    rasterOf,
  })) {
    if (each.features instanceof RungError) throw each.features;
    run.meter.report(phase, ++done, list.length, each.cached);
    yield each.features;
  }
}
