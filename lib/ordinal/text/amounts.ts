/** Counts, shares and amounts in words. */
import { english } from './words';

export function grouped(count: number): string {
  return count.toLocaleString('en');
}

/** `counted(1200, 'picture')` is `1,200 pictures`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function share(fraction: number): string {
  return `${Math.round(100 * fraction)}%`;
}

/** It rounds as `errorText` does, which `toFixed` does not. */
export function twoDecimals(value: number): string {
  return value.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

/** Only for a word that is plainly an English plural, so that `ms`, `lbs` and `Celsius` stay. */
function singular(unit: string): string {
  return unit.replace(/^feet\b/, 'foot').replace(/^([a-z]+(?:ch|sh|x))es\b|^([a-z]{2,}[^\Wsui])s\b/i, '$1$2');
}

/** `withUnit('1', 'years')` is `1 year`. */
export function withUnit(amount: string, unit: string | undefined, say = english): string {
  const isOne = amount === '1';
  return unit ? say('amount', { amount, unit: isOne ? singular(unit) : unit, count: isOne ? 1 : 2 }) : amount;
}
