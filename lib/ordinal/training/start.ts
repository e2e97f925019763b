/** What a run starts from: its weights, and how it looks at pictures. */
import { isOwn, STOCK_SIDE, type Backbone } from '../models/backbone';
import type { TrainingRequest } from '../math/types';
import type { FaceFinder } from '../inference/faces/finder';
import { readBackboneFile } from '../files/backbone-file';
import { download } from '../files/download';
import { sha256 } from '../files/hash';
import type { Preprocessing } from '../files/manifest';
import type { Device } from '../backends/device';
import { fetchBackbone } from '../files/built-in';
import { findersOn } from '../inference/faces/finders';
import { aspectsOf, inputShape, type HashedSample } from './pictures';
import type { Recipe } from './recipe';

export interface Start {
  readonly backbone: Backbone;
  readonly preprocessing: Preprocessing;
  readonly finder?: FaceFinder;
  /** Names all that a picture's features depend on. */
  readonly signature: string;
}

async function backboneFor({ base, backbone }: TrainingRequest, models: string): Promise<Backbone> {
  if (base) return readBackboneFile(base, base instanceof File ? base.name : 'The starting model');
  if (backbone !== 'faces') return fetchBackbone(models);
  const url = `${models}age.rung`;
  return download(url, ({ buffer }) => readBackboneFile(buffer, url));
}

/** `models` is the address of the site's models. */
export async function startOf(
  request: TrainingRequest,
  samples: readonly HashedSample[],
  recipe: Recipe,
  models: string,
  device: Device,
): Promise<Start> {
  const faces = request.backbone === 'faces';
  const region =
    faces || !request.region
      ? undefined
      : { ...request.region, width: Math.min(1, request.region.width), height: Math.min(1, request.region.height) };
  const [backbone, aspects] = await Promise.all([
    backboneFor(request, models),
    faces ? [1] : aspectsOf(samples, region),
  ]);
  const preprocessing: Preprocessing = {
    view: faces ? 'face' : 'frame',
    ...(region && { region }),
    ...(isOwn(backbone)
      ? inputShape(aspects, request.inputSize ?? recipe.inputSize)
      : { width: STOCK_SIDE, height: STOCK_SIDE }),
    resampling: 'triangle',
    ...(!faces && { decoding: 'reduced' as const }),
    mirrored: request.augmentation?.mirror ?? true,
  };
  const finder = faces && !request.cropped ? await findersOn(device, models).whole() : undefined;
  const weights = isOwn(backbone)
    ? Object.values(backbone.weights).map(({ values }) => values)
    : [String(backbone.stock.inputRange), backbone.stock.weightData];
  const signature = await sha256(
    new Blob([JSON.stringify([preprocessing, Boolean(finder)]), ...(weights as string[])]),
  );
  return { backbone, preprocessing, finder, signature };
}
