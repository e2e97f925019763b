/** A prediction in words. */
import type { Prediction, Scale } from '@/lib/ordinal';

/** Enough decimals for about a fiftieth of the scale: none for ages, one for a scale from 1 to 5. */
function decimalsOf({ levels }: Scale): number {
  const numbers = levels.flatMap(({ value, min, max }) => [value, min, max]).filter((value) => value !== undefined);
  const span = Math.max(...numbers) - Math.min(...numbers);
  return span > 0 ? Math.min(8, Math.max(0, Math.ceil(Math.log10(20 / span)))) : 1;
}

function amount(value: number, scale: Scale): string {
  const text = value.toLocaleString('en', { maximumFractionDigits: decimalsOf(scale) });
  return text === '-0' ? '0' : text;
}

function withUnit(text: string, { unit }: Scale): string {
  return unit ? `${text} ${unit}` : text;
}

/** The answer: an amount where the scale has a unit, else the level's label. */
export function headline({ estimate, label }: Prediction, scale: Scale): string {
  return estimate && scale.unit ? withUnit(amount(estimate.value, scale), scale) : label;
}

/** The interval, in the same terms as the headline. */
export function intervalText({ estimate, interval }: Prediction, scale: Scale): string {
  const inUnit = estimate && scale.unit;
  const [low, high] = inUnit
    ? [amount(estimate.low, scale), amount(estimate.high, scale)]
    : [scale.levels[interval.low].label, scale.levels[interval.high].label];
  const text = low === high ? low : `${low} to ${high}`;
  return inUnit ? withUnit(text, scale) : text;
}

/** It never rounds to certainty. */
export function percent(probability: number): string {
  if (probability < 0.005) return '<1%';
  return probability >= 0.995 ? '>99%' : `${Math.round(100 * probability)}%`;
}
