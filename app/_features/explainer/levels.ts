/** The scale that the figures use. */
export const LABELS = ['green', 'turning', 'ripe', 'soft', 'brown'];

/** The scores that round to its levels. */
export const SCORE_RANGE = [-0.5, LABELS.length - 0.5] as const;

/** With a true minus sign, and never "−0". */
export function signed(value: number, decimals = 2): string {
  return value
    .toFixed(decimals)
    .replace(/^-(?=[0.]+$)/, '')
    .replace('-', '−');
}
