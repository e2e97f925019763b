/** `DeviceHost` under Node. */
import type { DeviceHost } from '../host';

export { startNative } from './native';

export const startGpu: DeviceHost['startGpu'] = undefined;
