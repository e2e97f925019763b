/** A backbone inside a zip. A `.rung` file holds one this way, and so does the file that `importBackbone` makes. */
import * as z from 'zod/mini';
import { refuse, RungError } from '../math/errors';
import {
  architectureOf,
  BUILT_IN_KIND,
  OWN_KINDS,
  TFJS_KIND,
  type MainBackbone,
  type OwnBackbone,
} from '../models/backbone';
import { isFiniteWeight, type Weight, type Weights } from '../models/weights';
import { damaged, openArchive, type Archive, type ArchiveFile } from './archive';
import { FORMAT_VERSION } from './manifest';
import { readSafetensors } from './safetensors';

/** Version 2 may hold DINOv2 in place of a MobileNet. */
export const BACKBONE_VERSION = 2;
export const MANIFEST = 'model.json';
export const WEIGHTS = 'weights.safetensors';
export const FROZEN_WEIGHTS = 'frozen.safetensors';
export const DINO = 'dinov2.json';
export const DINO_WEIGHTS = 'dinov2.safetensors';
export const TFJS = 'stock.json';
export const TFJS_WEIGHTS = 'stock.bin';

const object = z.record(z.string(), z.unknown());
const graphSchema = z.object({
  version: z.literal([1, 2]),
  inputRange: z.tuple([z.number(), z.number()]),
  featureCount: z.int().check(z.gte(1), z.lte(10_000)),
  topology: object,
  signature: z.optional(object),
  weightSpecs: z.array(object),
});

/** `model.json`, once its version is known to be one that this release reads. */
export async function readVersioned(archive: Archive): Promise<unknown> {
  const json = (await archive.json(MANIFEST)) as { format?: unknown; version?: unknown } | null;
  const latest = json?.format === 'rung-backbone' ? BACKBONE_VERSION : FORMAT_VERSION;
  if (typeof json?.version === 'number' && json.version > latest) {
    const versions = `has format version ${json.version}, and this Rung reads up to ${latest}`;
    throw new RungError('newer-format', `${archive.name} ${versions}. Open it in a newer Rung.`);
  }
  return json;
}

export function checkedWeight(weights: Weights, key: string, shape: readonly number[], name: string): Weight {
  const weight = Object.hasOwn(weights, key) ? weights[key] : undefined;
  if (weight?.shape.join() !== shape.join())
    throw damaged(name, `"${key}" should have the shape [${shape.join(', ')}]`);
  if (!isFiniteWeight(weight)) throw damaged(name, `"${key}" holds a number that is not finite`);
  return weight;
}

function shapesOf(kind: OwnBackbone['kind']): (readonly [key: string, shape: readonly number[]])[] {
  return architectureOf({ kind }).layers.flatMap(({ weights, shape }) => [
    [`${weights}.kernel`, shape] as const,
    [`${weights}.bias`, shape.slice(-1)] as const,
  ]);
}

/** The weights of the architecture that they fit, each checked. If none fits, the built-in one names what is wrong. */
export function ownBackbone(weights: Weights, name: string): OwnBackbone {
  const kind =
    OWN_KINDS.find((each) => shapesOf(each).every(([key, shape]) => weights[key]?.shape.join() === shape.join())) ??
    BUILT_IN_KIND;
  const checked = shapesOf(kind).map(([key, shape]) => [key, checkedWeight(weights, key, shape, name)] as const);
  return { kind, weights: Object.fromEntries(checked) };
}

export async function weightsIn(archive: Archive, entry: string): Promise<Weights> {
  return readSafetensors(await archive.bytes(entry), `${entry} in ${archive.name}`).weights;
}

/** The main backbone, and the weights that are stored with it. */
export async function unpackBackbone(archive: Archive): Promise<{ backbone: MainBackbone; weights: Weights }> {
  if (!archive.has(WEIGHTS) && archive.has(DINO)) {
    const way = 'Add it as the extra backbone, which works beside a MobileNet';
    refuse(`${archive.name} is a DINOv2, which a run cannot start from. ${way}.`);
  }
  const weights = await weightsIn(archive, WEIGHTS);
  if (!archive.has(TFJS)) return { backbone: ownBackbone(weights, archive.name), weights };
  const { data } = graphSchema.safeParse(await archive.json(TFJS));
  if (!data) throw damaged(archive.name, `${TFJS} does not describe a MobileNet`);
  return {
    backbone: { kind: TFJS_KIND, graph: { ...data, weightData: await archive.bytes(TFJS_WEIGHTS) } },
    weights,
  };
}

/** From a backbone's own file, or from any model's. */
export async function readBackboneFile(file: ArchiveFile, name: string): Promise<MainBackbone> {
  const archive = await openArchive(file, name);
  await readVersioned(archive);
  return (await unpackBackbone(archive)).backbone;
}
