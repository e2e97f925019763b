/** A JPEG's Huffman codes as tables, looked up by the next bits. */

const LONGEST_CODE = 16;
/** A table for so many bits holds nearly every code that occurs, and stays in the CPU's first cache. */
export const QUICK_BITS = 12;

/** An AC symbol is a run of zeros and the bits of the value after them. With no bits, all but this one end the block. */
export const SIXTEEN_ZEROS = 0xf0;
export const BLOCK = 64;

export interface Code {
  /** By the next 16 bits: 256 × the code's length + its symbol, or 0 if they start with no code. */
  readonly all: Uint16Array;
  /** The same by the next `QUICK_BITS`, and 0 for a longer code too. */
  readonly quick: Uint16Array;
}

/** `counts` is how many codes there are of each length. */
export function codeOf(counts: Uint8Array, symbols: Uint8Array): Code {
  const [all, quick] = [new Uint16Array(1 << LONGEST_CODE), new Uint16Array(1 << QUICK_BITS)];
  for (let length = 1, at = 0, next = 0; length <= LONGEST_CODE; length++) {
    for (let i = 0; i < counts[length - 1]; i++)
      all.fill(256 * length + symbols[next++], at, (at += 1 << (LONGEST_CODE - length)));
  }
  for (let bits = 0; bits < quick.length; bits++) {
    const entry = all[bits << (LONGEST_CODE - QUICK_BITS)];
    if (entry >> 8 <= QUICK_BITS) quick[bits] = entry;
  }
  return { all, quick };
}

/** The entry of the code that starts at the highest of 32 bits. */
export function entryAt({ all, quick }: Code, bits: number): number {
  return quick[bits >>> (32 - QUICK_BITS)] || all[bits >>> (32 - LONGEST_CODE)];
}

/** In a skip, the flag that the block has ended. Below it are the bits to pass, and above it the coefficients. */
export const ENDED = 32;

/**
 * By the next `QUICK_BITS`, how to pass over all the AC symbols whose codes lie in them, two or three as a rule. Where
 * none does, it claims a whole block of coefficients, which never fits.
 */
export function skipsOf({ quick }: Code): Uint16Array {
  return quick.map((_, bits) => {
    let [used, passed, ended] = [0, 0, false];
    while (!ended && used < QUICK_BITS) {
      const entry = quick[(bits << used) & (quick.length - 1)];
      if (entry === 0 || used + (entry >> 8) > QUICK_BITS) break;
      used += (entry >> 8) + (entry & 15);
      ended = (entry & 15) === 0 && (entry & 255) !== SIXTEEN_ZEROS;
      if (!ended) passed += ((entry >> 4) & 15) + 1;
    }
    return 2 * ENDED * (used === 0 ? BLOCK : passed) + (ended ? ENDED : 0) + used;
  });
}
