/** Writes `.rung` files and backbone files. It is apart from their readers, so that the first prediction need not load it. */
import { Float16Array } from '@petamoriken/float16';
import { DINO_KIND, isOwn, type Backbone, type MainBackbone } from '../models/backbone';
import type { Weight, Weights } from '../models/weights';
import {
  BACKBONE_VERSION,
  DINO,
  DINO_WEIGHTS,
  FROZEN_WEIGHTS,
  MANIFEST,
  TFJS,
  TFJS_WEIGHTS,
  WEIGHTS,
} from './backbone-file';
import { toStored, type StoredManifest, type StoredPart } from './manifest';
import type { ModelFile } from './model-file';
import { BYTES, type Precision, type WeightFile } from './safetensors';
import { writeArchive, type Entries } from './zip/write';

export function writeSafetensors(
  { weights, metadata }: WeightFile,
  precisionOf: (name: string) => Precision,
): Uint8Array<ArrayBuffer> {
  let end = 0;
  const entries = Object.entries(weights).map(([name, { shape, values }]) => {
    const dtype = precisionOf(name);
    const begin = end;
    end += values.length * BYTES[dtype];
    return [name, { dtype, shape, data_offsets: [begin, end] }] as const;
  });
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  const start = 8 + Math.ceil(header.length / 8) * 8;
  const bytes = new Uint8Array(start + end).fill(0x20, 8, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - 8), true);
  bytes.set(header, 8);
  for (const [name, { dtype, data_offsets: offsets }] of entries) {
    const numbers = dtype === 'F16' ? new Float16Array(weights[name].values) : weights[name].values;
    bytes.set(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength), start + offsets[0]);
  }
  return bytes;
}

/** A backbone's weights are stored as float16, so they must have been rounded already. `exact` ones keep their float32. */
function packWeights(rounded: Weights, exact: Weights = {}): Uint8Array<ArrayBuffer> {
  return writeSafetensors({ weights: { ...rounded, ...exact }, metadata: {} }, (key) => (key in exact ? 'F32' : 'F16'));
}

function packMain(backbone: MainBackbone, exact?: Weights): Entries {
  if (isOwn(backbone)) return { [WEIGHTS]: packWeights(backbone.weights, exact) };
  const { weightData, ...description } = backbone.graph;
  return {
    [WEIGHTS]: packWeights({}, exact),
    [TFJS]: JSON.stringify(description),
    [TFJS_WEIGHTS]: new Uint8Array(weightData),
  };
}

function packOther(backbone: Backbone): Entries {
  if (backbone.kind === DINO_KIND)
    return { [DINO]: JSON.stringify(backbone.shape), [DINO_WEIGHTS]: packWeights(backbone.weights) };
  if (isOwn(backbone)) return { [FROZEN_WEIGHTS]: packWeights(backbone.weights) };
  throw new Error('A TensorFlow.js MobileNet can only be the main backbone');
}

/** A MobileNet's file keeps the first version, which every release reads. */
export function writeBackboneFile(backbone: Backbone): Promise<Blob> {
  const [version, entries] =
    backbone.kind === DINO_KIND ? [BACKBONE_VERSION, packOther(backbone)] : [1, packMain(backbone)];
  return writeArchive({ [MANIFEST]: JSON.stringify({ format: 'rung-backbone', version }), ...entries });
}

/** A part that ends early has only blocks that were not tuned, so the main backbone holds its weights. */
function storedName(backbone: Backbone, main: MainBackbone): StoredPart['backbone'] {
  if (backbone === main || (isOwn(backbone) && backbone.blocks)) return 'main';
  return backbone.kind === DINO_KIND ? DINO_KIND : 'frozen';
}

export function storedManifest({ manifest, backbone: main, parts, finder, causes, places }: ModelFile): StoredManifest {
  const stored = parts.map(({ backbone, width, height, mirrored, deviations }): StoredPart => {
    const blocks = isOwn(backbone) ? backbone.blocks : undefined;
    return { backbone: storedName(backbone, main), width, height, mirrored, deviations, blocks };
  });
  return toStored(manifest, main.kind, {
    parts: stored,
    ...(finder && {
      finder: {
        backbone: finder.backbone === main ? 'main' : 'frozen',
        side: finder.side,
        threshold: finder.threshold,
      },
    }),
    ...(causes && { causes: causes.map(({ change }) => change) }),
    ...(places && { places: places.map(({ usual, limit }) => ({ usual, limit })) }),
  });
}

export function writeModelFile(file: ModelFile): Promise<Blob> {
  const { backbone: main, parts, head, standard, finder, causes = [], places = [] } = file;
  const vector = (values: Float32Array): Weight => ({ shape: [values.length], values });
  const standards = [
    ['features', standard] as const,
    ...places.map((place, i) => [`places.${i}`, place.standard] as const),
  ];
  const others = new Set(
    [...parts, ...(finder ? [finder] : [])]
      .map(({ backbone }) => backbone)
      .filter((backbone) => storedName(backbone, main) !== 'main'),
  );
  return writeArchive({
    [MANIFEST]: JSON.stringify(storedManifest(file)),
    ...packMain(main, {
      ...finder?.weights,
      'head.kernel': vector(head.kernel),
      'head.bias': vector(Float32Array.of(head.bias)),
      ...Object.fromEntries([
        ...standards.flatMap(([key, { mean, deviation }]) => [
          [`${key}.mean`, vector(mean)] as const,
          [`${key}.deviation`, vector(deviation)] as const,
        ]),
        ...causes.map(({ change, direction }) => [`causes.${change}`, vector(direction)] as const),
      ]),
    }),
    ...Object.fromEntries([...others].flatMap((backbone) => Object.entries(packOther(backbone)))),
  });
}
