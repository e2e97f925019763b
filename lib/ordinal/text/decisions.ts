/** A rule, and what a model says of itself, in words. */
import { verdictOf } from '../math/rules';
import type { Prediction, Rule, Verdict } from '../math/types';
import { share } from './amounts';
import { english, type Say } from './words';

/** Such as `2.5%`. */
export function fineShare(fraction: number, say = english): string {
  return fraction.toLocaleString(say('locale'), { style: 'percent', maximumSignificantDigits: 3 });
}

function sideOf({ atLeast, atMost = '' }: Rule, say: Say): string {
  return say(atLeast === undefined ? 'atMost' : 'atLeast', { label: atLeast ?? atMost });
}

export function promiseText(rule: Rule, say = english): string {
  return say('promise', { side: sideOf(rule, say), share: fineShare(rule.maxMiss, say) });
}

export function costText({ missRate, falseAlarmRate }: Rule): string {
  return `On the validation pictures it misses ${fineShare(Number(missRate.toFixed(3)))} of those, and flags ${share(falseAlarmRate)} of the others as false alarms.`;
}

const VERDICTS = { yes: 'flagged', no: 'cleared', unfamiliar: 'notCleared' } as const;

export function verdictText(rule: Rule, verdict: Verdict, say = english): string {
  return say(VERDICTS[verdict], { side: sideOf(rule, say) });
}

/** What follows the answer for a picture that has any flagged: `, flagged`, or `; 3 flagged` among several. */
export function flaggedText(rule: Rule | undefined, predictions: readonly Prediction[], say = english): string {
  const { length } = predictions.filter((each) => rule && verdictOf(rule, each) === 'yes');
  if (length === 0) return '';
  return predictions.length === 1 ? `, ${say('isFlagged')}` : `; ${say('flaggedCount', { count: length })}`;
}

/** Such as `Avocados, made on 3 May 2026`. It is empty for a model that says neither. */
export function modelTitle({ name = '', date }: { name?: string; date?: string }, say = english): string {
  const day = date && new Date(date).toLocaleDateString(say('locale'), { dateStyle: 'long' });
  return day ? say(name ? 'namedAndMadeOn' : 'madeOn', { name, day }) : name;
}
