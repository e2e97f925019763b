/** Widens float16 by a table, which is several times faster than a browser's own conversion. */
const EXPONENT = 0x7c00;
const LOWEST_EXPONENT = 0x0400;
const SIGN = 0x8000;

let table: Float32Array | undefined;

/** The value of each of the 65,536 patterns. */
function valueTable(): Float32Array {
  const values = new Float32Array(2 * SIGN).fill(NaN);
  for (let bits = 0, value = 0, step = 2 ** -24; bits <= EXPONENT; bits++, value += step) {
    if (bits >= 2048 && bits % 1024 === 0) step *= 2;
    values[bits] = bits < EXPONENT ? value : Infinity;
    values[SIGN + bits] = -values[bits];
  }
  return values;
}

export function widen(patterns: Uint16Array): Float32Array {
  const values = (table ??= valueTable());
  const widened = new Float32Array(patterns.length);
  for (let i = 0; i < patterns.length; i++) widened[i] = values[patterns[i]];
  return widened;
}

export function areFinite(patterns: Uint16Array): boolean {
  // Only an exponent of all ones carries into the sign's place.
  let carries = 0;
  for (let i = 0; i < patterns.length; i++) carries |= (patterns[i] & EXPONENT) + LOWEST_EXPONENT;
  return (carries & SIGN) === 0;
}
