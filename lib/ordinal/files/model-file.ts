/** The `.rung` file. No code past `readModelFile` knows which version a model came from. See docs/model-file.md. */
import { unreachable } from '../math/errors';
import { CAUSE_STRIDE, type Cause, type Place } from '../math/novelty';
import { dot, sum } from '../math/numbers';
import { phi } from '../math/phi';
import type { Standard } from '../math/standardise';
import {
  DINO_KIND,
  featureCountOf,
  firstBlocks,
  isOwn,
  takes,
  type Backbone,
  type MainBackbone,
  type Part,
} from '../models/backbone';
import { finderShapes, type ObjectModel } from '../models/object-network';
import type { Weights } from '../models/weights';
import { damaged, openArchive, type Archive, type ArchiveFile } from './archive';
import {
  checkedWeight,
  FROZEN_WEIGHTS,
  MANIFEST,
  ownBackbone,
  readVersioned,
  unpackBackbone,
  weightsIn,
} from './backbone-file';
import { fromStored, manifestSchema, type Manifest, type StoredManifest, type StoredPart } from './manifest';

/** The score before φ is bias + kernel · features. */
export interface Head {
  readonly kernel: Float32Array;
  readonly bias: number;
}

export interface ModelFile {
  readonly manifest: Manifest;
  /** What a run takes from this file as its base. */
  readonly backbone: MainBackbone;
  readonly parts: readonly Part[];
  /** The head and the standard cover the features of all the parts. */
  readonly head: Head;
  readonly standard: Standard;
  /** Where the view is `object`. */
  readonly finder?: ObjectModel;
  readonly causes?: readonly Cause[];
  readonly places?: readonly Place[];
}

/** No picture is this many levels off any scale. */
const FARTHEST_SCORE = 1e6;

export function checkScore(score: number, name: string): number {
  if (Math.abs(score) < FARTHEST_SCORE) return score;
  throw damaged(name, `its weights give a score of ${score.toPrecision(2)}, far outside its scale`);
}

type Backbones = Record<StoredPart['backbone'], Backbone>;

async function backbonesOf(
  archive: Archive,
  users: readonly Pick<StoredPart, 'backbone'>[],
  main: MainBackbone,
): Promise<Backbones> {
  const uses = (name: string): boolean => users.some(({ backbone }) => backbone === name);
  return {
    main,
    frozen: uses('frozen') ? ownBackbone(await weightsIn(archive, FROZEN_WEIGHTS), archive.name) : main,
    dinov2: uses(DINO_KIND) ? await (await import('./dinov2-file').catch(unreachable)).unpackDino(archive) : main,
  };
}

function partsOf(parts: readonly StoredPart[], backbones: Backbones, name: string): Part[] {
  return parts.map(({ blocks, ...part }) => {
    const backbone = backbones[part.backbone];
    if (!takes(backbone, part)) throw damaged(name, `its ${backbone.kind} cannot read ${part.width} × ${part.height}`);
    if (!blocks) return { ...part, backbone };
    if (!isOwn(backbone)) throw damaged(name, `its ${backbone.kind} has no blocks`);
    return { ...part, backbone: firstBlocks(backbone, blocks) };
  });
}

function finderOf(
  { side, threshold }: NonNullable<StoredManifest['finder']>,
  backbone: Backbone,
  all: Weights,
  name: string,
): ObjectModel {
  if (!isOwn(backbone)) throw damaged(name, `its ${backbone.kind} can have no finder`);
  const weights = finderShapes(backbone).flatMap(([layer, shape]) =>
    Object.entries({ [`${layer}.kernel`]: shape, [`${layer}.bias`]: shape.slice(-1) }).map(
      ([key, own]) => [key, checkedWeight(all, key, own, name)] as const,
    ),
  );
  return { backbone, side, threshold, weights: Object.fromEntries(weights) };
}

export async function readModelFile(file: ArchiveFile, name: string): Promise<ModelFile> {
  const archive = await openArchive(file, name);
  const { data: stored, error } = manifestSchema.safeParse(await readVersioned(archive));
  if (!stored)
    throw damaged(name, `in ${MANIFEST}, "${error.issues[0].path.join('.') || 'thresholds'}" is missing or wrong`);
  const { backbone, weights } = await unpackBackbone(archive);
  if (backbone.kind !== stored.backbone) throw damaged(name, `its backbone is no ${stored.backbone}`);
  const { parts: storedParts, causes, places, finder, ...manifest } = fromStored(stored);
  const backbones = await backbonesOf(archive, [...storedParts, ...(finder ? [finder] : [])], backbone);
  const parts = partsOf(storedParts, backbones, name);
  if (!finder === (manifest.preprocessing.view === 'object')) throw damaged(name, 'its finder does not match its view');
  const featureCount = sum(parts.map((part) => featureCountOf(part.backbone)));
  const vector = (key: string, length = featureCount): Float32Array =>
    checkedWeight(weights, key, [length], name).values;
  function standardOf(key: string): Standard {
    const deviation = vector(`${key}.deviation`);
    if (deviation.some((value) => value <= 0)) throw damaged(name, `"${key}.deviation" must be positive`);
    return { mean: vector(`${key}.mean`), deviation };
  }
  const standard = standardOf('features');
  const head = { kernel: vector('head.kernel'), bias: vector('head.bias', 1)[0] };
  const usual = head.bias + dot(head.kernel, standard.mean);
  const reach = sum(head.kernel.map((weight, i) => Math.abs(weight) * standard.deviation[i]));
  for (const score of [usual - reach, usual + reach]) checkScore(phi(manifest.thresholds, score), name);
  const causeLength = Math.ceil(featureCount / CAUSE_STRIDE);
  return {
    ...{ manifest, backbone, parts, head, standard },
    finder: finder && finderOf(finder, backbones[finder.backbone], weights, name),
    causes: causes?.map((change) => ({ change, direction: vector(`causes.${change}`, causeLength) })),
    places: places?.map((place, i) => ({ ...place, standard: standardOf(`places.${i}`) })),
  };
}
