/** `DeviceHost` under Node. */
import { totalmem } from 'node:os';
import type { DeviceHost } from '../host';

export const startGpu: DeviceHost['startGpu'] = undefined;

export function gigabytes(): number {
  return totalmem() / 2 ** 30;
}
