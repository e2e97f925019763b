/** Only a host can convert colours, and only while it decodes a file. So pixels with a profile go to it as a PNG. */
import CRC32 from 'crc-32';
import { strFromU8, strToU8, zlibSync } from 'fflate';
import type { Pixels } from './channels';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** PNG's colour types, both with alpha. */
const GREY = 4;
const RGB = 6;

function word(value: number): Uint8Array {
  return Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
}

function chunk(type: string, ...parts: Uint8Array[]): Uint8Array[] {
  const summed = [strToU8(type), ...parts];
  const length = parts.reduce((total, part) => total + part.length, 0);
  return [word(length), ...summed, word(summed.reduce((crc, part) => CRC32.buf(part, crc), 0))];
}

export function profiledPng({ width, height, rgba }: Pixels, profile: Uint8Array): Blob {
  const isGrey = strFromU8(profile.subarray(16, 20)) === 'GRAY';
  const values = isGrey ? rgba.filter((_, at) => at % 4 >= 2) : rgba;
  const length = values.length / height;
  // Each row starts with the number of its filter, which is none.
  const rows = new Uint8Array((length + 1) * height);
  for (let y = 0; y < height; y++) rows.set(values.subarray(length * y, length * (y + 1)), (length + 1) * y + 1);
  const parts = [
    SIGNATURE,
    ...chunk('IHDR', word(width), word(height), Uint8Array.of(8, isGrey ? GREY : RGB, 0, 0, 0)),
    ...chunk('iCCP', strToU8('profile\0\0'), zlibSync(profile, { level: 0 })),
    ...chunk('IDAT', zlibSync(rows, { level: 0 })),
    ...chunk('IEND'),
  ];
  return new Blob(parts as Uint8Array<ArrayBuffer>[]);
}
