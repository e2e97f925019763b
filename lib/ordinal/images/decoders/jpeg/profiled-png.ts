/** Only a host can convert colours, and only while it decodes a file. So pixels with a profile go to it as a PNG. */
import CRC32 from 'crc-32';
import { strToU8, zlibSync } from 'fflate';
import type { Pixels } from '../channels';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** 8 bits a channel, RGBA, and no interlacing. */
const LAYOUT = Uint8Array.of(8, 6, 0, 0, 0);

function word(value: number): Uint8Array {
  return Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
}

function chunk(type: string, ...parts: Uint8Array[]): Uint8Array[] {
  const summed = [strToU8(type), ...parts];
  const length = parts.reduce((total, part) => total + part.length, 0);
  return [word(length), ...summed, word(summed.reduce((crc, part) => CRC32.buf(part, crc), 0))];
}

export function profiledPng({ width, height, rgba }: Pixels, profile: Uint8Array): Blob {
  // Each row starts with the number of its filter, which is none.
  const rows = new Uint8Array((4 * width + 1) * height);
  for (let y = 0; y < height; y++) rows.set(rgba.subarray(4 * width * y, 4 * width * (y + 1)), (4 * width + 1) * y + 1);
  const parts = [
    SIGNATURE,
    ...chunk('IHDR', word(width), word(height), LAYOUT),
    ...chunk('iCCP', strToU8('profile\0\0'), zlibSync(profile, { level: 0 })),
    ...chunk('IDAT', zlibSync(rows, { level: 0 })),
    ...chunk('IEND'),
  ];
  return new Blob(parts as Uint8Array<ArrayBuffer>[]);
}
