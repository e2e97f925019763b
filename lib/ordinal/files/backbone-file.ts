/** A backbone inside a zip. A `.rung` file holds one this way, and so does the file that `importBackbone` makes. */
import * as z from 'zod/mini';
import {
  architectureOf,
  BUILT_IN_KIND,
  OWN_KINDS,
  STOCK_KIND,
  type Backbone,
  type OwnBackbone,
} from '../models/backbone';
import { RungError } from '../math/errors';
import { isFiniteWeight, type Weight, type Weights } from '../models/weights';
import { damaged, openArchive, type Archive, type ArchiveFile } from './archive';
import { FORMAT_VERSION } from './manifest';
import { readSafetensors } from './safetensors';

export const BACKBONE_VERSION = 1;
export const MANIFEST = 'model.json';
export const WEIGHTS = 'weights.safetensors';
export const STOCK = 'stock.json';
export const STOCK_WEIGHTS = 'stock.bin';

const object = z.record(z.string(), z.unknown());
const stockSchema = z.object({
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

/** The backbone, and every weight that the file holds. */
export async function unpackBackbone(archive: Archive): Promise<{ backbone: Backbone; weights: Weights }> {
  const { weights } = readSafetensors(await archive.bytes(WEIGHTS), `${WEIGHTS} in ${archive.name}`);
  if (!archive.has(STOCK)) return { backbone: ownBackbone(weights, archive.name), weights };
  const { data } = stockSchema.safeParse(await archive.json(STOCK));
  if (!data) throw damaged(archive.name, `${STOCK} does not describe a MobileNet`);
  return {
    backbone: { kind: STOCK_KIND, stock: { ...data, weightData: await archive.bytes(STOCK_WEIGHTS) } },
    weights,
  };
}

/** From a backbone's own file, or from any model's. */
export async function readBackboneFile(file: ArchiveFile, name: string): Promise<Backbone> {
  const archive = await openArchive(file, name);
  await readVersioned(archive);
  return (await unpackBackbone(archive)).backbone;
}
