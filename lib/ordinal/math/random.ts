/** A seeded source of numbers in [0, 1). */
export type Random = () => number;

/** A counter through a 32-bit mixing function. Each list of seeds gives a stream of its own. */
export function seeded(...seeds: number[]): Random {
  const mix = (value: number): number => {
    const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let counter = seeds.reduce((state, seed) => mix(state + seed + 0x9e3779b9), 0);
  return () => mix((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}

/** Evenly spread between −reach and reach. */
export function around(random: Random, reach: number): number {
  return (2 * random() - 1) * reach;
}
