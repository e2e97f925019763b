/** `DeviceHost` in a browser. */
export { startGpu } from '../../backends/webgl/start';

export const startNative = undefined;
