const PNG_SIGNATURE = 0x89504e47;
const BITS_PER_SAMPLE = 258;
const LONG = 4;
/** A TIFF's directory is sorted by tag, so the bits are among its first entries. */
const ENTRY = 12;
const FIRST_ENTRIES = 8;

async function bitsOf(blob: Blob): Promise<number> {
  const read = async (at: number, length: number): Promise<DataView> =>
    new DataView(await blob.slice(at, at + length).arrayBuffer());
  const start = await read(0, 32);
  if (start.getUint32(0) === PNG_SIGNATURE) return start.getUint8(24);
  const little = start.getUint8(0) === 0x49;
  const version = start.getUint16(2, little);
  // A BigTIFF is rare enough to be decoded to find out.
  if (version !== 42) return version === 43 ? Infinity : 8;
  const entries = await read(start.getUint32(4, little) + 2, ENTRY * FIRST_ENTRIES);
  for (let at = 0; ; at += ENTRY) {
    if (entries.getUint16(at, little) !== BITS_PER_SAMPLE) continue;
    const width = entries.getUint16(at + 2, little) === LONG ? 4 : 2;
    const isInline = width * entries.getUint32(at + 4, little) <= 4;
    const bits = isInline ? new DataView(entries.buffer, at + 8) : await read(entries.getUint32(at + 8, little), width);
    return width === 4 ? bits.getUint32(0, little) : bits.getUint16(0, little);
  }
}

/** Whether it is a PNG or a TIFF of more than 8 bits a channel, from a few of its bytes. What cannot be read is none. */
export function isDeep(blob: Blob): Promise<boolean> {
  return bitsOf(blob).then(
    (bits) => bits > 8,
    () => false,
  );
}
