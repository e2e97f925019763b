/** How many pictures a device can take at once. */
import { gigabytes as hostGigabytes } from '#host/device';
import { channelsOf, mapSizes, type Architecture } from '../models/graph';
import type { Size } from '../math/types';
import type { Kernels } from '../backends/kernels';

/** Beyond two pictures, a batch's textures grow in steps of four. */
const BATCH_SIZES = [16, 12, 8, 4, 2];
const MEMORY_SHARE = 1 / 12;
/** For a browser that does not tell the device's memory. */
const USUAL_GIGABYTES = 4;

function mapShapes(architecture: Architecture, pictures: number, input: Size): number[][] {
  const sizes = mapSizes(architecture, input);
  const shape = (map: number, channels: number): number[] => [pictures, sizes[map].height, sizes[map].width, channels];
  return [shape(0, 3), ...architecture.layers.map((layer) => shape(layer.output, channelsOf(layer)))];
}

/** The largest batch whose maps the device can hold, and whose step takes a fair share of its memory. */
export function largestBatch(
  { canHold }: Pick<Kernels, 'canHold'>,
  architecture: Architecture,
  input: Size,
  gigabytes = hostGigabytes() ?? USUAL_GIGABYTES,
): number {
  const most = (MEMORY_SHARE * gigabytes * 2 ** 30) / (architecture.stepBytesPerPixel * input.width * input.height);
  return (
    BATCH_SIZES.find((pictures) => pictures <= most && mapShapes(architecture, pictures, input).every(canHold)) ?? 1
  );
}
