/** How many pictures a device can take at once. */
import { gigabytes as hostGigabytes } from '#host/device';
import { BLOCKS } from '../models/mobilenet-v2';
import type { Size } from '../math/types';
import type { Kernels } from '../backends/kernels';

/** Beyond two, pictures take a GPU's room four at a time. */
const BATCH_SIZES = [16, 12, 8, 4, 2];
/** What a fine-tuning step holds on WebGL for each pixel of its input. WASM holds less. */
const STEP_BYTES_PER_PIXEL = 390;
const MEMORY_SHARE = 1 / 12;
/** For a browser that does not tell the device's memory. */
const USUAL_GIGABYTES = 4;

/** The input, and the largest map of each block. */
function mapShapes(pictures: number, { width, height }: Size): number[][] {
  let reduction = 2;
  const maps = BLOCKS.map(({ hidden, stride }) => {
    const shape = [pictures, Math.ceil(height / reduction), Math.ceil(width / reduction), hidden];
    reduction *= stride;
    return shape;
  });
  return [[pictures, height, width, 3], ...maps];
}

/** The largest batch whose maps the device can hold, and whose step takes a fair share of its memory. */
export function largestBatch(
  { canHold }: Pick<Kernels, 'canHold'>,
  input: Size,
  gigabytes = hostGigabytes() ?? USUAL_GIGABYTES,
): number {
  const most = (MEMORY_SHARE * gigabytes * 2 ** 30) / (STEP_BYTES_PER_PIXEL * input.width * input.height);
  return BATCH_SIZES.find((pictures) => pictures <= most && mapShapes(pictures, input).every(canHold)) ?? 1;
}
