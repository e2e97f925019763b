/** DINOv2 inside a zip: a model's, or the file that `importBackbone` makes of it. */
import * as z from 'zod/mini';
import { refuse } from '../math/errors';
import { DINO_KIND, type DinoBackbone } from '../models/backbone';
import { dinoWeightShapes } from '../models/dinov2';
import { damaged, openArchive, type Archive, type ArchiveFile } from './archive';
import { checkedWeight, DINO, DINO_WEIGHTS, readVersioned, weightsIn } from './backbone-file';

const count = z.int().check(z.positive(), z.lte(10_000));
const shapeSchema = z
  .object({
    layers: count,
    heads: count,
    channels: count,
    hidden: count,
    grid: count,
    epsilon: z.number().check(z.positive()),
  })
  .check(z.refine(({ channels, heads }) => channels % heads === 0));

export async function unpackDino(archive: Archive): Promise<DinoBackbone> {
  const { data: shape } = shapeSchema.safeParse(await archive.json(DINO));
  if (!shape) throw damaged(archive.name, `${DINO} does not describe a DINOv2`);
  const stored = await weightsIn(archive, DINO_WEIGHTS);
  const checked = dinoWeightShapes(shape).map(
    ([key, sides]) => [key, checkedWeight(stored, key, sides, archive.name)] as const,
  );
  return { kind: DINO_KIND, shape, weights: Object.fromEntries(checked) };
}

/** From DINOv2's own file, or from that of a model which has it. */
export async function readDinoFile(file: ArchiveFile, name: string): Promise<DinoBackbone> {
  const archive = await openArchive(file, name);
  await readVersioned(archive);
  if (archive.has(DINO)) return unpackDino(archive);
  const way = 'Use facebook/dinov2-small for that';
  refuse(`${name} holds no DINOv2, so it cannot be the extra backbone. ${way}.`);
}
