/** `DeviceHost` in a browser. */
import type { DeviceHost } from '../host';

export { startGpu } from '../../backends/webgl/start';

export const startNative: DeviceHost['startNative'] = undefined;
