/** Workers would only share the one GPU. So beside it a helper decodes, which is most of the work on photos. */
import type { Raster } from '../images/raster';
import type { RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { mean } from '../math/numbers';
import type { Sample } from '../math/types';
import type { Preprocessing } from '../files/manifest';
import { asRefusal, rasterOf } from './pictures';

/** A file of this many bytes takes longer to decode than its features take to find. */
const PHOTO_BYTES = 300_000;

export type Computed =
  | { readonly features: Float32Array; readonly layout: Float32Array; readonly raster?: Raster }
  | Pick<RungError, 'code' | 'message'>;

export type FeatureWorker = (inputs: readonly (Raster | Pick<Sample, 'image' | 'name'>)[]) => Promise<Computed[]>;

export function arePhotos(samples: readonly Pick<Sample, 'image'>[]): boolean {
  return mean(samples.map(({ image }) => image.size)) >= PHOTO_BYTES;
}

/** In a helper: gives each picture's raster, and no features. */
export function decodingWorker(preprocessing: Preprocessing): FeatureWorker {
  return (inputs) =>
    Promise.all(
      inputs.map(async (input) => {
        const raster = 'data' in input ? input : await rasterOf(input, preprocessing).catch(asRefusal);
        if ('code' in raster) return { code: raster.code, message: raster.message };
        return { features: new Float32Array(0), layout: layoutOf(raster), raster };
      }),
    );
}

/** Finds the features `here`, on the rasters that a helper makes. That is opened only once there is a file for it. */
export function decodingApart(here: FeatureWorker, open: () => Promise<FeatureWorker>): FeatureWorker {
  let opened: Promise<FeatureWorker | undefined> | undefined;
  return async (inputs) => {
    const helper = inputs.some((input) => 'image' in input) && (await (opened ??= open().catch(() => undefined)));
    if (!helper) return here(inputs);
    const decoded = await helper(inputs);
    const rasters = decoded.flatMap((each) => ('raster' in each && each.raster ? [each.raster] : []));
    const found = await here(rasters);
    let next = 0;
    return decoded.map((each) => ('code' in each ? each : { ...found[next++], raster: each.raster }));
  };
}
