/** `DeviceHost` under Node. */
import type { DeviceHost } from '../host';

export const startGpu: DeviceHost['startGpu'] = undefined;
