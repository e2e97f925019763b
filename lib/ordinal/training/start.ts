/** What a run starts from: its weights, and how it looks at pictures. */
import type { Weights } from '../core/mobilenet';
import type { FaceFinder } from '../faces/finder';
import { download } from '../formats/download';
import { sha256 } from '../formats/hash';
import type { Preprocessing } from '../formats/manifest';
import { readModelFile } from '../formats/model-file';
import type { Kernels } from '../network/kernels/kernels';
import { fetchBackbone, fetchFinder } from '../predicting/stock';
import { aspectsOf, inputShape, type HashedSample } from './pictures';
import type { Order, Recipe } from './recipe';

export interface Start {
  readonly backbone: Weights;
  readonly preprocessing: Preprocessing;
  readonly finder?: FaceFinder;
  /** Names all that a picture's features depend on. */
  readonly signature: string;
}

async function weightsFor({ base, backbone }: Order, models: string): Promise<Weights> {
  if (base) return (await readModelFile(base, base instanceof File ? base.name : 'The starting model')).backbone;
  if (backbone !== 'faces') return fetchBackbone(models);
  const url = `${models}age.rung`;
  return (await download(url, (file) => readModelFile(file, url))).backbone;
}

/** `models` is the address of the site's models. */
export async function startOf(
  order: Order,
  samples: readonly HashedSample[],
  recipe: Recipe,
  models: string,
  kernels: Kernels,
): Promise<Start> {
  const faces = order.backbone === 'faces';
  const region =
    faces || !order.region
      ? undefined
      : { ...order.region, width: Math.min(1, order.region.width), height: Math.min(1, order.region.height) };
  const [backbone, aspects] = await Promise.all([weightsFor(order, models), faces ? [1] : aspectsOf(samples, region)]);
  const preprocessing: Preprocessing = {
    view: faces ? 'face' : 'frame',
    ...(region && { region }),
    ...inputShape(aspects, order.inputSize ?? recipe.inputSize),
    resampling: 'triangle',
    mirrored: order.augmentation?.mirror ?? true,
  };
  const finder = faces && !order.cropped ? await fetchFinder(models, kernels) : undefined;
  const weights = Object.values(backbone).map(({ values }) => values as Float32Array<ArrayBuffer>);
  const signature = await sha256(new Blob([JSON.stringify([preprocessing, Boolean(finder)]), ...weights]));
  return { backbone, preprocessing, finder, signature };
}
