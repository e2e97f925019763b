/** The golden angle, so that no colour comes round again. */
const HUE_STEP = 137.5;

/** The colour of one face or object throughout a video. */
export function trackColour(id: number): string {
  return id > 1 ? `oklch(0.66 0.15 ${170 + HUE_STEP * (id - 1)})` : 'var(--color-accent)';
}
