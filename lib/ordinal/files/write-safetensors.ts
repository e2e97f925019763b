import { Float16Array } from '@petamoriken/float16';
import { BYTES, type Precision, type WeightFile } from './safetensors';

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
