/** Sends a known picture down the path of every other, since some browsers scramble what a page reads from a canvas. */
import { RungError } from '../../math/errors';
import { mean } from '../../math/numbers';
import { resize } from '../../images/raster';
import { decode } from './decode';

const SIDE = 8;
/** A PNG of `knownValue`. Its colours are muted, so that a display's colour profile hardly moves them. */
const KNOWN_PICTURE =
  'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAFUlEQVQI12N00BDgwgZYeHh4hpAEAFCNCCLSGTCtAAAAAElFTkSuQmCC';
/** The mean error, of 255. Brave and Safari's private windows add noise of up to 3, and random bytes err by 70. */
const TOLERANCE = 10;

function knownValue(index: number): number {
  const channel = index % 3;
  const x = Math.floor(index / 3) % SIDE;
  const y = Math.floor(index / 3 / SIDE);
  return 64 + 10 * x + 12 * y - 24 * channel;
}

export async function testDecoding(): Promise<void> {
  const file = new Blob([Uint8Array.from(atob(KNOWN_PICTURE), (letter) => letter.charCodeAt(0))]);
  const whole = { x: 0, y: 0, width: SIDE, height: SIDE };
  const picture = await decode(file);
  const { data } = resize(picture, whole, whole);
  picture.close();
  if (mean(Array.from(data, (value, i) => Math.abs(value - knownValue(i)))) <= TOLERANCE) return;
  throw new RungError(
    'backend',
    'This browser scrambles the pictures that a page reads, as a protection against fingerprinting, so Rung cannot ' +
      'see them. Allow this site to extract canvas data, or turn the protection off (in Firefox, ' +
      'privacy.resistFingerprinting), and reload the page.',
  );
}
