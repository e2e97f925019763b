/** `DeviceHost` in a browser. */
export { startGpu } from '../../backends/webgl/start';

export function gigabytes(): number | undefined {
  return (navigator as { deviceMemory?: number }).deviceMemory;
}
