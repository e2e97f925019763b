/** A rule, and what a model says of itself, in words. */
import { sideText, verdictOf } from '../math/rules';
import type { Prediction, Rule, Verdict } from '../math/types';
import { share } from './amounts';

/** Such as `2.5%`. */
export function fineShare(fraction: number): string {
  return fraction.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 3 });
}

export function promiseText(rule: Rule): string {
  return `Flag all that are ${sideText(rule)}, and miss at most ${fineShare(rule.maxMiss)} of them.`;
}

export function costText({ missRate, falseAlarmRate }: Rule): string {
  return `On the validation pictures it misses ${fineShare(Number(missRate.toFixed(3)))} of those, and flags ${share(falseAlarmRate)} of the others as false alarms.`;
}

export function verdictText(rule: Rule, verdict: Verdict): string {
  return {
    yes: `Flagged: it may be ${sideText(rule)}`,
    no: `Cleared: it is unlikely to be ${sideText(rule)}`,
    unfamiliar: 'Not cleared: a person must look',
  }[verdict];
}

/** What follows the answer for a picture that has any flagged: `, flagged`, or `; 3 flagged` among several. */
export function flaggedText(rule: Rule | undefined, predictions: readonly Prediction[]): string {
  const { length } = predictions.filter((each) => rule && verdictOf(rule, each) === 'yes');
  return length === 0 ? '' : predictions.length === 1 ? ', flagged' : `; ${length} flagged`;
}

/** Such as `Avocados, made on 3 May 2026`. It is empty for a model that says neither. */
export function modelTitle({ name, date }: { name?: string; date?: string }): string {
  const day = date && new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long' });
  return [name, day && `${name ? 'made' : 'Made'} on ${day}`].filter(Boolean).join(', ');
}
