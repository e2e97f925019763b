/** A colour for a level, from blue through green to amber. It is for marks beside a label, never for text. */
export function levelColour(level: number, levelCount: number): string {
  const share = level / Math.max(1, levelCount - 1);
  return `oklch(${0.56 + 0.16 * share} 0.125 ${265 - 195 * share})`;
}
