/** The `.rung` file. Every released version is restored here. See docs/model-file.md. */
import { featureCountOf, type Backbone } from '../models/backbone';
import type { Standard } from '../math/standardise';
import { damaged, openArchive, type ArchiveFile } from './archive';
import { checkedWeight, MANIFEST, readVersioned, unpackBackbone } from './backbone-file';
import { manifestSchema, type Manifest } from './manifest';

/** The score before φ is bias + kernel · features. */
export interface Head {
  readonly kernel: Float32Array;
  readonly bias: number;
}

export interface ModelFile {
  readonly manifest: Manifest;
  readonly backbone: Backbone;
  readonly head: Head;
  readonly standard: Standard;
}

export async function readModelFile(file: ArchiveFile, name: string): Promise<ModelFile> {
  const archive = await openArchive(file, name);
  const { data: manifest, error } = manifestSchema.safeParse(await readVersioned(archive));
  if (!manifest)
    throw damaged(name, `in ${MANIFEST}, "${error.issues[0].path.join('.') || 'thresholds'}" is missing or wrong`);
  const { backbone, weights } = await unpackBackbone(archive);
  if (backbone.kind !== manifest.backbone) throw damaged(name, `its backbone is no ${manifest.backbone}`);
  const vector = (key: string, length = featureCountOf(backbone)): Float32Array =>
    checkedWeight(weights, key, [length], name).values;
  const standard = { mean: vector('features.mean'), deviation: vector('features.deviation') };
  if (standard.deviation.some((value) => value <= 0)) throw damaged(name, '"features.deviation" must be positive');
  return { manifest, backbone, head: { kernel: vector('head.kernel'), bias: vector('head.bias', 1)[0] }, standard };
}
