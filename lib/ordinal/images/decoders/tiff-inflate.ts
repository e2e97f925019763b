/** LZW and Deflate, into buffers of a fixed size. On damaged data UTIF's own never end, or fill the memory. */
import { unzlibSync } from 'fflate';
import type { TiffTags } from '../headers/tiff';

const CLEAR = 256;
const END = 257;
const FIRST_FREE = 258;
const CODES = 4096;
const LZW = 5;
const DEFLATE = 8;
const OLD_DEFLATE = 32_946;
/** The byte order mark, which UTIF reads from the buffer, and room to keep the data aligned. */
const HEADER = 8;

/** Each code stands for a run that is in the output already, so the table holds only where it is and how long. */
function decodeLzw(input: Uint8Array, output: Uint8Array): number {
  const starts = new Uint32Array(CODES);
  const lengths = new Uint32Array(CODES);
  let bit = 0;
  let width = 9;
  let next = FIRST_FREE;
  let written = 0;
  let previous = 0;
  while (bit + width <= 8 * input.length && written < output.length) {
    const at = Math.floor(bit / 8);
    const code =
      (((input[at] << 16) | (input[at + 1] << 8) | input[at + 2]) >> (24 - (bit % 8) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      [width, next, previous] = [9, FIRST_FREE, 0];
      continue;
    }
    if (previous > 0 && next < CODES) {
      starts[next] = written - previous;
      lengths[next++] = previous + 1;
      if (next + 1 === 1 << width && width < 12) width++;
    }
    if (code >= next) throw new Error('its compressed data is damaged');
    previous = code < CLEAR ? 1 : lengths[code];
    if (code < CLEAR) output[written++] = code;
    else for (let i = 0; i < previous; i++) output[written++] = output[starts[code] + i];
  }
  return written;
}

/** The same page with its strips or tiles uncompressed. Other compressions are left as they are. */
export function inflated(buffer: ArrayBuffer, tags: TiffTags): { buffer: ArrayBuffer; tags: TiffTags } {
  const compression = tags.t259?.[0] ?? 1;
  if (![LZW, DEFLATE, OLD_DEFLATE].includes(compression)) return { buffer, tags };
  const [starts = [], lengths = []] = tags.t324 ? [tags.t324, tags.t325] : [tags.t273, tags.t279];
  const height = tags.t257?.[0] ?? 0;
  const rowBytes = Math.ceil(
    (((tags.t322 ?? tags.t256)?.[0] ?? 0) * (tags.t277?.[0] ?? 1) * (tags.t258?.[0] ?? 1)) / 8,
  );
  const size = rowBytes * (tags.t323?.[0] ?? Math.min(tags.t278?.[0] ?? height, height));
  const bytes = new Uint8Array(HEADER + size * starts.length);
  bytes.set(new Uint8Array(buffer, 0, HEADER));
  const places = starts.map((start, i) => {
    const input = new Uint8Array(buffer, start, lengths[i]);
    const out = bytes.subarray(HEADER + i * size, HEADER + (i + 1) * size);
    const written = compression === LZW ? decodeLzw(input, out) : unzlibSync(input, { out }).length;
    // Only the last strip may be short.
    if (written < (tags.t324 ? size : Math.min(size, height * rowBytes - i * size)))
      throw new Error('some of its pixels are missing');
    return out.byteOffset;
  });
  const sizes = places.map(() => size);
  const pieces = tags.t324 ? { t324: places, t325: sizes } : { t273: places, t279: sizes };
  return { buffer: bytes.buffer, tags: { ...tags, ...pieces, t259: [1] } };
}
