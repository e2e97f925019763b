/** What a run starts from: its weights, and how it looks at pictures. */
import type { Backbone, MainBackbone } from '../models/backbone';
import type { Part } from '../models/parts';
import type { TrainingRequest } from '../math/types';
import type { FaceFinder } from '../inference/faces/finder';
import { readBackboneFile } from '../files/backbone-file';
import { readDinoFile } from '../files/dinov2-file';
import { download } from '../files/download';
import { sha256 } from '../files/hash';
import type { Preprocessing } from '../files/manifest';
import type { Device } from '../backends/device';
import { fetchBackbone } from '../files/built-in';
import { findersOn } from '../inference/faces/finders';
import { planParts, type PartPlan } from './parts';
import { aspectsOf, type HashedSample } from './pictures';
import type { Recipe } from './recipe';
import { rangeOfSet } from './value-range';

export interface Start extends Pick<PartPlan, 'main' | 'frozen'> {
  readonly backbone: MainBackbone;
  /** Of the quick model, and of the blend. */
  readonly preprocessing: Preprocessing;
  readonly input: Preprocessing;
  readonly finder?: FaceFinder;
  /** Names all that a picture's features in the quick stage depend on. */
  readonly signature: string;
  /** Names what else those of a part of the blend depend on. */
  signatureOf(part: Part): Promise<string>;
}

function signatureOf(settings: unknown, backbone: Backbone): Promise<string> {
  const weights =
    'weights' in backbone
      ? Object.values(backbone.weights).map(({ values }) => values)
      : [String(backbone.stock.inputRange), backbone.stock.weightData];
  return sha256(new Blob([JSON.stringify(settings), ...(weights as string[])]));
}

function nameOf(file: Blob, otherwise: string): string {
  return (file instanceof File && file.name) || otherwise;
}

async function backboneFor({ base, backbone }: TrainingRequest, models: string): Promise<MainBackbone> {
  if (base) return readBackboneFile(base, nameOf(base, 'The starting model'));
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
  const { extraBackbone } = request;
  const [backbone, aspects, valueRange, extra] = await Promise.all([
    backboneFor(request, models),
    faces ? [1] : aspectsOf(samples, region),
    rangeOfSet(samples),
    extraBackbone && readDinoFile(extraBackbone, nameOf(extraBackbone, 'The extra backbone')),
  ]);
  const { main, frozen, ...sizes } = planParts(request, recipe, aspects, backbone, extra);
  const [preprocessing, input] = [sizes.quick, sizes.input].map((size): Preprocessing => ({
    view: faces ? 'face' : 'frame',
    ...(region && { region }),
    ...size,
    resampling: 'triangle',
    decoding: faces ? 'full' : 'reduced',
    valueRange,
    mirrored: main.mirrored,
  }));
  const finder = faces && !request.cropped ? await findersOn(device, models).whole() : undefined;
  return {
    backbone,
    preprocessing,
    input,
    main,
    frozen,
    finder,
    signature: await signatureOf([preprocessing, Boolean(finder)], backbone),
    signatureOf: ({ backbone: own, ...view }) => signatureOf([input, view], own),
  };
}
