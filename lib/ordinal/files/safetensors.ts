/** Safetensors: a 64-bit length, a JSON header of that length, then the numbers, little-endian. */
import { RungError } from '../math/errors';
import { weightFromHalves, type Weight, type Weights } from '../models/weights';

export type Precision = 'F16' | 'F32';

export interface WeightFile {
  readonly weights: Weights;
  readonly metadata: Readonly<Record<string, string>>;
}

export const BYTES: Readonly<Record<Precision, number>> = { F16: 2, F32: 4 };

interface Entry {
  readonly dtype: string;
  readonly shape: number[];
  readonly data_offsets: [number, number];
}

/** Checked by hand, since a schema takes longer over a header's hundreds of entries than the weights take to decode. */
function parseHeader(text: string): { metadata: WeightFile['metadata']; entries: [string, Entry][] } {
  const header = JSON.parse(text) as Record<string, unknown>;
  const { __metadata__: metadata = {}, ...rest } = header;
  const isRecord = (value: unknown): boolean => typeof value === 'object' && !Array.isArray(value);
  const areCounts = (values: unknown): boolean =>
    Array.isArray(values) && values.every((value) => Number.isSafeInteger(value) && value >= 0);
  const entries = Object.entries(rest) as [string, Entry][];
  const valid =
    [header, metadata].every(isRecord) &&
    Object.values(metadata as object).every((value) => typeof value === 'string') &&
    entries.every(
      ([, { dtype, shape, data_offsets: offsets }]) =>
        typeof dtype === 'string' && areCounts(shape) && areCounts(offsets) && offsets.length === 2,
    );
  if (!valid) throw new TypeError('The header is malformed');
  return { metadata: metadata as WeightFile['metadata'], entries };
}

export function weightOf(bytes: Uint8Array, precision: Precision, shape: readonly number[]): Weight {
  if (precision === 'F32') return { shape, values: new Float32Array(new Uint8Array(bytes).buffer) };
  const { buffer, byteOffset, length } = bytes.byteOffset % 2 === 0 ? bytes : new Uint8Array(bytes);
  return weightFromHalves(shape, new Uint16Array(buffer, byteOffset, length / 2));
}

/** Reads the floating-point tensors and passes over the others, such as a batch norm's step count. */
export function readSafetensors(bytes: Uint8Array, name: string): WeightFile {
  const damaged = (cause: string): RungError =>
    new RungError('bad-input', `${name} is damaged: ${cause}. Get a fresh copy of it.`);
  if (bytes.length < 8) throw damaged('it is cut short');
  const start = 8 + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (start > bytes.length) throw damaged('the list of its weights is cut short');

  let header: ReturnType<typeof parseHeader>;
  try {
    header = parseHeader(new TextDecoder().decode(bytes.subarray(8, start)));
  } catch {
    throw damaged('the list of its weights cannot be read');
  }
  const { metadata, entries } = header;
  const weights: [string, Weight][] = [];
  // Entries that overlap could make a small file ask for any amount of memory.
  let unclaimed = bytes.length - start;
  for (const [key, { dtype, shape, data_offsets: offsets }] of entries) {
    if (dtype !== 'F16' && dtype !== 'F32') continue;
    const length = shape.reduce((product, side) => product * side, BYTES[dtype]);
    unclaimed -= length;
    if (offsets[1] - offsets[0] !== length || start + offsets[1] > bytes.length || unclaimed < 0) {
      throw damaged(`the numbers of "${key}" do not fill its shape [${shape.join(', ')}]`);
    }
    weights.push([key, weightOf(bytes.subarray(start + offsets[0], start + offsets[1]), dtype, shape)]);
  }
  return { weights: Object.fromEntries(weights), metadata };
}
