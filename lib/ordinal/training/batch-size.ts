/** How many pictures a device can take at once. */
import type { Device } from '../backends/device';
import type { Kernels } from '../backends/kernels';
import { tensorBudget } from '../backends/memory-budget';
import type { Size } from '../math/types';
import { capabilitiesOf, type Part } from '../models/backbone';
import { channelsOf, mapSizes, type Architecture } from '../models/graph';

/** Beyond two pictures, a batch's textures grow in steps of four. */
const BATCH_SIZES = [16, 12, 8, 4, 2];

function mapShapes(architecture: Architecture, pictures: number, input: Size): number[][] {
  const sizes = mapSizes(architecture, input);
  const shape = (map: number, channels: number): number[] => [pictures, sizes[map].height, sizes[map].width, channels];
  return [shape(0, 3), ...architecture.layers.map((layer) => shape(layer.output, channelsOf(layer)))];
}

/** The largest batch whose maps the device can hold, and whose step stays within the memory budget. */
export function largestBatch(
  { canHold }: Pick<Kernels, 'canHold'>,
  architecture: Architecture,
  input: Size,
  gigabytes?: number,
): number {
  const most = tensorBudget(gigabytes) / (architecture.stepBytesPerPixel * input.width * input.height);
  return (
    BATCH_SIZES.find((pictures) => pictures <= most && mapShapes(architecture, pictures, input).every(canHold)) ?? 1
  );
}

/** Each earlier try that ran out of memory halves the batch. */
export function batchSizeFor({ device, memoryFaults }: { device: Device; memoryFaults: number }, part: Part): number {
  const { architecture } = capabilitiesOf(part.backbone);
  return Math.max(1, (architecture ? largestBatch(device.kernels, architecture, part) : 1) >> memoryFaults);
}
