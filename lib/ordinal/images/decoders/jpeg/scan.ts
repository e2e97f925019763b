/** A JPEG's coded blocks to pixels, each the mean of a square of the full picture's. */
import { range } from '../../../math/numbers';
import { MARKER } from '../../headers/jpeg';
import type { Pixels } from '../channels';
import { BlockReader, DAMAGED, type Plane } from './block-reader';
import type { Frame } from './frame';

/** The reader looks at four bytes at once, so it needs some beyond the last block. */
const SLACK = 8;

/** Takes the markers and the stuffed zeros out of the blocks, in place. Gives where each restart interval ends. */
function unstuff(bytes: Uint8Array, intervals: number): number[] {
  const ends: number[] = [];
  for (let from = 0, to = 0; ;) {
    const found = bytes.indexOf(0xff, from);
    if (found < 0) return ends;
    const marker = bytes[found + 1];
    const until = marker === 0 ? found + 1 : found;
    bytes.copyWithin(to, from, until);
    to += until - from;
    from = marker === 0xff ? found + 1 : found + 2;
    if (marker === 0 || marker === 0xff) continue;
    ends.push(to);
    if (ends.length === intervals || !(marker >= MARKER.firstRestart && marker <= MARKER.lastRestart)) return ends;
  }
}

/** The factors are JFIF's. */
function toRgba({ bytes: ycc, stride }: Plane, width: number, height: number): Pixels {
  const rgba = new Uint8ClampedArray(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = stride * y; x < width; x++, from += 3, to += 4) {
      const luma = ycc[from];
      const blue = ycc[from + 1] - 128;
      const red = ycc[from + 2] - 128;
      rgba[to] = luma + 1.402 * red;
      rgba[to + 1] = luma - 0.34414 * blue - 0.71414 * red;
      rgba[to + 2] = luma + 1.772 * blue;
      rgba[to + 3] = 255;
    }
  }
  return { width, height, rgba };
}

/** A block of each unit, and its first byte from the unit's. */
interface Block {
  readonly reader: BlockReader;
  readonly offset: number;
}

function readUnit(blocks: readonly Block[], data: DataView, position: number, corner: number): number {
  for (let i = 0; i < blocks.length && position !== DAMAGED; i++)
    position = blocks[i].reader.read(data, position, corner + blocks[i].offset);
  return position;
}

/** `factor` is 4 or 8. Undefined where the blocks are damaged. It throws a RangeError where they run past the file. */
export function decodeScan(file: Uint8Array, frame: Frame, factor: number): Pixels | undefined {
  const { components, restartInterval, start } = frame;
  const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side / factor));
  // A unit is the blocks of all three components that cover the same pixels.
  const [unitWidth, unitHeight] = [components[0].across, components[0].down].map((blocks) => (8 * blocks) / factor);
  const [columns, rows] = [Math.ceil(width / unitWidth), Math.ceil(height / unitHeight)];
  const stride = 3 * columns * unitWidth;
  const plane = { bytes: new Uint8ClampedArray(stride * rows * unitHeight), stride };
  const blocks = components.flatMap((component, channel) => {
    const { across, down } = component;
    const reader = new BlockReader(component, plane, unitWidth / across, unitHeight / down);
    return range(across * down).map((i) => ({
      reader,
      offset: Math.floor(i / across) * reader.rows * stride + 3 * (i % across) * reader.columns + channel,
    }));
  });

  const [units, interval] = [columns * rows, restartInterval || columns * rows];
  const bytes = new Uint8Array(file.length - start + SLACK);
  bytes.set(file.subarray(start));
  const [data, ends] = [new DataView(bytes.buffer), unstuff(bytes, Math.ceil(units / interval))];
  for (let i = 0; i * interval < units; i++) {
    for (const { reader } of blocks) reader.level = 0;
    let position = i === 0 ? 0 : 8 * ends[i - 1];
    for (let unit = i * interval; unit < Math.min(units, (i + 1) * interval) && position !== DAMAGED; unit++) {
      const corner = Math.floor(unit / columns) * unitHeight * stride + 3 * (unit % columns) * unitWidth;
      position = readUnit(blocks, data, position, corner);
    }
    // Some cameras pad the last interval, so only one that runs over its end is damaged.
    if (position === DAMAGED || !(position <= 8 * ends[i])) return undefined;
  }
  return toRgba(plane, width, height);
}
