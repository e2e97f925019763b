/** 16-bit PNG. A browser keeps the top 8 bits, which leaves a 12-bit X-ray black. */
import { decode } from 'fast-png';
import { depthOf, FULL_WHITE, toRgba, type ChooseRange, type Pixels } from './channels';

const SIGNATURE = 8;
/** Length, type and checksum. */
const CHUNK_FRAME = 12;

/** The chunks that the pixels need. Others can hold compressed data of any size. */
function chunksOf(bytes: Uint8Array<ArrayBuffer>): { type: string; chunk: Uint8Array<ArrayBuffer> }[] {
  const view = new DataView(bytes.buffer);
  const chunks = [];
  for (let at = SIGNATURE; at + CHUNK_FRAME <= bytes.length;) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const chunk = bytes.subarray(at, (at += CHUNK_FRAME + view.getUint32(at)));
    if (type === (chunks.length === 0 ? 'IHDR' : 'IDAT') || type === 'IEND') chunks.push({ type, chunk });
    if (type === 'IEND') break;
  }
  return chunks;
}

async function checkUnpackedSize(data: Blob, most: number): Promise<void> {
  let size = 0;
  const counter = new WritableStream<Uint8Array>({
    write(chunk) {
      if ((size += chunk.length) > most) throw new Error('it holds more pixels than its header says');
    },
  });
  await data.stream().pipeThrough(new DecompressionStream('deflate')).pipeTo(counter);
}

/** Undefined where the range is the whole 16 bits. The host then does better, as it knows colour profiles. */
export async function decodeDeepPng(
  blob: Blob,
  size: { width: number; height: number },
  choose: ChooseRange,
): Promise<Pixels | undefined> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const chunks = chunksOf(bytes);
  const data = chunks.filter(({ type }) => type === 'IDAT').map(({ chunk }) => chunk.subarray(8, -4));
  // Eight bytes a pixel, and a filter byte for each row of each interlaced pass.
  await checkUnpackedSize(new Blob(data), (8 * size.width + 7) * size.height);
  const bare = new Blob([bytes.subarray(0, SIGNATURE), ...chunks.map(({ chunk }) => chunk)]);
  const { width, height, data: values, channels: count } = decode(await bare.arrayBuffer());
  const channels = { values, count, colours: count < 3 ? 1 : 3, opaque: count % 2 === 0 ? FULL_WHITE : undefined };
  const [black, white] = choose(depthOf(channels, 'unsigned'));
  return black === 0 && white === FULL_WHITE ? undefined : { width, height, rgba: toRgba(channels, black, white) };
}
