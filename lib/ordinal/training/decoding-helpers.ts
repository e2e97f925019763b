/** Workers would only share the one GPU. So beside it a helper decodes, which is most of the work on photos. */
import type { Raster } from '../images/raster';
import type { RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { mean } from '../math/numbers';
import type { Sample } from '../math/types';
import type { Preprocessing } from '../files/manifest';
import { asRefusal, rastersOf } from './pictures';

/** A file of this many bytes takes longer to decode than its features take to find. */
const PHOTO_BYTES = 300_000;

export type Computed =
  /** `raster` is the view that the run keeps, and `view` the one whose features are yet to be found. */
  | { readonly features: Float32Array; readonly layout: Float32Array; readonly raster?: Raster; readonly view?: Raster }
  | Pick<RungError, 'code' | 'message'>;

export type FeatureWorker = (inputs: readonly (Raster | Pick<Sample, 'image' | 'name'>)[]) => Promise<Computed[]>;

export function arePhotos(samples: readonly Pick<Sample, 'image'>[]): boolean {
  return mean(samples.map(({ image }) => image.size)) >= PHOTO_BYTES;
}

/** In a helper: gives each picture's view, and no features. */
export function decodingWorker(preprocessing: Preprocessing, kept?: Preprocessing): FeatureWorker {
  return (inputs) =>
    Promise.all(
      inputs.map(async (input) => {
        const views = 'data' in input ? [input] : await rastersOf(input, preprocessing, kept).catch(asRefusal);
        if ('code' in views) return { code: views.code, message: views.message };
        return { features: new Float32Array(0), layout: layoutOf(views[0]), view: views[0], raster: views.at(-1) };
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
    const rasters = decoded.flatMap((each) => ('view' in each && each.view ? [each.view] : []));
    const found = await here(rasters);
    let next = 0;
    return decoded.map((each) => ('code' in each ? each : { ...found[next++], raster: each.raster }));
  };
}
