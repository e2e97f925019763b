/** The `.rung` file: a zip of `model.json` and `weights.safetensors`. Every released version is restored here. */
import { BlobReader, BlobWriter, Uint8ArrayReader, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { messageOf, RungError } from '../core/errors';
import { LIMITS, megabytes } from '../core/limits';
import { FEATURE_COUNT, FEATURE_LAYERS, type Weight, type Weights } from '../core/mobilenet';
import type { Standard } from '../core/standardise';
import { FORMAT_VERSION, manifestSchema, type Manifest } from './manifest';
import { readSafetensors, writeSafetensors } from './safetensors';

/** The score before φ is bias + kernel · features. */
export interface Head {
  readonly kernel: Float32Array;
  readonly bias: number;
}

export interface ModelFile {
  readonly manifest: Manifest;
  readonly backbone: Weights;
  readonly head: Head;
  readonly standard: Standard;
}

const MANIFEST = 'model.json';
const WEIGHTS = 'weights.safetensors';
const ENTRY_LIMITS = { [MANIFEST]: 10_000_000, [WEIGHTS]: LIMITS.modelBytes };
/** The same model gives the same bytes, whenever it is saved. */
const ZIP_OPTIONS = { useWebWorkers: false, level: 0, lastModDate: new Date(2020, 0, 1), extendedTimestamp: false };

function damaged(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} is damaged or is no Rung model: ${cause}. Get a fresh copy of it.`);
}

function tooLarge(name: string, limit: number): RungError {
  return new RungError('limit', `${name} is larger than the limit of ${megabytes(limit)}.`);
}

async function unpack(file: Blob, name: string): Promise<(entry: keyof typeof ENTRY_LIMITS) => Promise<Uint8Array>> {
  if (file.size > LIMITS.modelBytes) throw tooLarge(name, LIMITS.modelBytes);
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch(() => {
    throw damaged(name, 'it is not a whole zip file');
  });
  return async (wanted) => {
    const entry = entries.find(({ filename }) => filename === wanted);
    if (!entry || entry.directory) throw damaged(name, `it holds no ${wanted}`);
    if (entry.uncompressedSize > ENTRY_LIMITS[wanted]) throw tooLarge(`${wanted} in ${name}`, ENTRY_LIMITS[wanted]);
    // zip.js stops at the size that the entry declares.
    const bytes = await entry.arrayBuffer().catch((error: unknown) => {
      throw damaged(name, `${wanted} does not unpack (${messageOf(error)})`);
    });
    return new Uint8Array(bytes);
  };
}

function parseManifest(bytes: Uint8Array, name: string): Manifest {
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes)) as typeof json;
  } catch {
    throw damaged(name, `${MANIFEST} is not JSON`);
  }
  if (typeof json?.version === 'number' && json.version > FORMAT_VERSION) {
    const versions = `has format version ${json.version}, and this Rung reads up to ${FORMAT_VERSION}`;
    throw new RungError('newer-format', `${name} ${versions}. Open it in a newer Rung.`);
  }
  const { data, error } = manifestSchema.safeParse(json);
  if (data) return data;
  throw damaged(name, `in ${MANIFEST}, "${error.issues[0].path.join('.') || 'thresholds'}" is missing or wrong`);
}

function checked(weights: Weights, key: string, shape: readonly number[], name: string): Weight {
  const weight = Object.hasOwn(weights, key) ? weights[key] : undefined;
  if (weight?.shape.join() !== shape.join())
    throw damaged(name, `"${key}" should have the shape [${shape.join(', ')}]`);
  if (!weight.values.every(Number.isFinite)) throw damaged(name, `"${key}" holds a number that is not finite`);
  return weight;
}

/** The layers that the features depend on, each checked. */
export function backboneOf(weights: Weights, name: string): Weights {
  return Object.fromEntries(
    FEATURE_LAYERS.flatMap((layer) => [
      [`${layer.name}.kernel`, checked(weights, `${layer.name}.kernel`, layer.shape, name)],
      [`${layer.name}.bias`, checked(weights, `${layer.name}.bias`, layer.shape.slice(-1), name)],
    ]),
  );
}

export async function readModelFile(file: Blob, name: string): Promise<ModelFile> {
  const read = await unpack(file, name);
  const manifest = parseManifest(await read(MANIFEST), name);
  const { weights } = readSafetensors(await read(WEIGHTS), `${WEIGHTS} in ${name}`);
  const vector = (key: string, length = FEATURE_COUNT): Float32Array => checked(weights, key, [length], name).values;
  const standard = { mean: vector('features.mean'), deviation: vector('features.deviation') };
  if (standard.deviation.some((value) => value <= 0)) throw damaged(name, '"features.deviation" must be positive');
  const head = { kernel: vector('head.kernel'), bias: vector('head.bias', 1)[0] };
  return { manifest, backbone: backboneOf(weights, name), head, standard };
}

/** The backbone must hold float16 values already, or the saved model would differ from the calibrated one. */
export async function writeModelFile({ manifest, backbone, head, standard }: ModelFile): Promise<Blob> {
  const vector = (values: Float32Array): Weight => ({ shape: [values.length], values });
  const exact: Weights = {
    'head.kernel': vector(head.kernel),
    'head.bias': vector(Float32Array.of(head.bias)),
    'features.mean': vector(standard.mean),
    'features.deviation': vector(standard.deviation),
  };
  const weights = { ...backboneOf(backbone, 'The new model'), ...exact };
  const zip = new ZipWriter(new BlobWriter('application/octet-stream'), ZIP_OPTIONS);
  await zip.add(MANIFEST, new Uint8ArrayReader(new TextEncoder().encode(JSON.stringify(manifest))));
  await zip.add(
    WEIGHTS,
    new Uint8ArrayReader(writeSafetensors({ weights, metadata: {} }, (key) => (key in exact ? 'F32' : 'F16'))),
  );
  return zip.close();
}
