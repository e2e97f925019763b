import { findChromium } from '../chromium';

/** For tests of the pages alone. Painting through software WebGL costs far more, and `auto` picks WASM either way. */
export function withoutGpu(extraArguments: string[] = []) {
  return { executablePath: findChromium(), args: ['--disable-gpu', ...extraArguments] };
}
