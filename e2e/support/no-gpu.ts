import { findChromium } from '../../scripts/chromium';
import { FIREFOX, firefoxOptions } from './firefox';

/** For tests of the pages alone. Painting through software WebGL costs far more, and `auto` picks WASM either way. */
export function withoutGpu(extraArguments: string[] = []) {
  if (FIREFOX) return firefoxOptions();
  return { executablePath: findChromium(), args: ['--disable-gpu', ...extraArguments] };
}
