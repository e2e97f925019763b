/** A prediction in the user's own words and numbers. The score, which counts from 0, is never among them. */
import { withUnit } from './amounts';
import { isUnfamiliar } from '../math/novelty';
import { best, clamp, range } from '../math/numbers';
import { levelOf } from '../math/scale';
import type { Metric, Prediction, Scale } from '../math/types';
import { boundsOf, endLabels, isRange, scoreOfValue, valueOfScore } from '../math/units';
import { english, type Say } from './words';

/** A score this far from its level's middle leans toward the neighbour. */
const LEANING = 0.2;
/** Another level's probability is worth a word once it exceeds the answer's by this much. */
const CLEARLY_LIKELIER = 0.05;

/** Enough for about a twentieth of the scale, and for its narrowest level: none for ages, one from 1 to 5. */
function decimalsOf({ levels }: Scale): number {
  const numbers = [...new Set(levels.flatMap(boundsOf).filter(Number.isFinite))].sort((a, b) => a - b);
  const gaps = numbers.slice(1).map((value, i) => value - numbers[i]);
  const step = Math.min((numbers[numbers.length - 1] - numbers[0]) / 20, ...gaps);
  return step > 0 ? clamp(Math.ceil(-Math.log10(step) - 1e-9), 0, 8) : 1;
}

export function rounded(value: number, scale: Scale): number {
  return Number(value.toFixed(decimalsOf(scale))) + 0;
}

/** Rounded so that it stays in its level: 49.7 of `40-49` is 49, and 9.98 of `5–10` is 9.9 where `10–15` follows. */
function roundedInLevel(value: number, level: number, scale: Scale): number {
  const [low, high] = boundsOf(scale.levels[level]);
  const step = 10 ** -decimalsOf(scale);
  if (!isRange(scale.levels[level])) return rounded(value, scale);
  const endIsTaken = scale.levels.some((other, k) => k !== level && boundsOf(other)[0] === high);
  const least = Math.ceil(low / step - 1e-6);
  const most = Math.floor(high / step + (endIsTaken ? -1e-6 : 1e-6));
  return rounded(clamp(value, least * step, Math.max(least, most) * step), scale);
}

function text(value: number, say: Say): string {
  return value.toLocaleString(say('locale'), { maximumFractionDigits: 8 });
}

/** Levels that were renamed to words keep their numbers, which then mean nothing to the reader unless they have a unit. */
export function showsNumbers({ levels, unit }: Scale): boolean {
  return Boolean(unit) || levels.some(({ label }) => /\d/.test(label));
}

/**
 * Where a score lies: `3.5` on a scale of numbers, `ripe, toward spotted` on one of words. Inside a range, only a
 * prediction's estimate gives a number.
 */
export function placeText(score: number, scale: Scale, say = english): string {
  const level = levelOf(score, scale.levels.length);
  const value = showsNumbers(scale) && !isRange(scale.levels[level]) ? valueOfScore(scale, score) : undefined;
  if (value !== undefined) return withUnit(text(roundedInLevel(value, level, scale), say), scale.unit, say);
  const toward = Math.abs(score - level) >= LEANING ? scale.levels[level + Math.sign(score - level)] : undefined;
  const { label } = scale.levels[level];
  return toward ? say('toward', { label, other: toward.label }) : label;
}

/** The estimate, where the scale has numbers. Else the score's place among the words. */
export function estimateText({ estimate, level, score }: Prediction, scale: Scale, say = english): string {
  if (!estimate || !showsNumbers(scale)) return placeText(score, scale, say);
  return withUnit(text(roundedInLevel(estimate.value, level, scale), say), scale.unit, say);
}

/** An amount where the scale has a unit, else the level's label. */
export function guessText(prediction: Prediction, scale: Scale, say = english): string {
  return prediction.estimate && scale.unit ? estimateText(prediction, scale, say) : prediction.label;
}

/** The answer, or that there is none. */
export function headline(prediction: Prediction, scale: Scale, say = english): string {
  return isUnfamiliar(prediction) ? say('unfamiliar') : guessText(prediction, scale, say);
}

/** The headline without its unit, where there is little room. */
export function shortHeadline(prediction: Prediction, scale: Scale, say = english): string {
  const { estimate, level, label } = prediction;
  if (isUnfamiliar(prediction)) return '?';
  return estimate && scale.unit ? text(roundedInLevel(estimate.value, level, scale), say) : label;
}

/** Whether a number is so far from the answer that it may be mistyped: further than the interval is wide. */
export function isFarFrom({ estimate }: Prediction, value: number): boolean {
  return estimate !== undefined && Math.abs(value - estimate.value) > estimate.high - estimate.low;
}

/** Plain numbers with no unit are their own labels, so their interval is one of levels. */
function intervalInUnit({ estimate }: Prediction, scale: Scale): Prediction['estimate'] {
  return scale.unit || (scale.levels.some(isRange) && showsNumbers(scale)) ? estimate : undefined;
}

export function intervalText(prediction: Prediction, scale: Scale, say = english): string {
  const { interval, level } = prediction;
  const estimate = intervalInUnit(prediction, scale);
  const shown = estimate ? roundedInLevel(estimate.value, level, scale) : NaN;
  const [low, high] = estimate
    ? [Math.min(shown, rounded(estimate.low, scale)), Math.max(shown, rounded(estimate.high, scale))].map((end) =>
        text(end, say),
      )
    : endLabels(scale, interval);
  return withUnit(low === high ? low : say('span', { low, high }), estimate && scale.unit, say);
}

/** Where a number line draws what the texts say, as scores: the marker, and the two ends of the interval. */
export function placesOf(prediction: Prediction, scale: Scale): { marker: number; from: number; to: number } {
  const { score, interval, level } = prediction;
  const estimate = intervalInUnit(prediction, scale);
  if (!estimate || !scale.levels.some(isRange))
    return { marker: score, from: interval.low - 0.5, to: interval.high + 0.5 };
  const [marker, ...ends] = [estimate.value, estimate.low, estimate.high].map(
    (value) => scoreOfValue(scale, value) ?? score,
  );
  return { marker: clamp(marker, level - 0.5, level + 0.5), from: Math.min(...ends), to: Math.max(...ends) };
}

/** It never rounds to certainty. */
export function percent(probability: number): string {
  if (probability < 0.005) return '<1%';
  return probability >= 0.995 ? '>99%' : `${Math.round(100 * probability)}%`;
}

/** The level that is clearly likelier than the answer, if there is one. A metric may choose another on purpose. */
export function likelierLevel({ probabilities, level }: Prediction): number | undefined {
  const likeliest = best(range(probabilities.length), (each) => -probabilities[each]);
  return probabilities[likeliest] - probabilities[level] >= CLEARLY_LIKELIER ? likeliest : undefined;
}

/** Why the answer is not the level with the highest probability, where it is clearly not. */
export function likelierText(prediction: Prediction, scale: Scale, metric: Metric, say = english): string | undefined {
  const level = likelierLevel(prediction);
  if (level === undefined) return undefined;
  const reason =
    metric === 'accuracy'
      ? 'closeCall'
      : metric === 'macro-mae' || typeof metric === 'object'
        ? 'leastRisk'
        : 'leastOff';
  const likelier = { label: scale.levels[level].label, share: percent(prediction.probabilities[level]) };
  return `${say('likelier', likelier)} ${say(reason, { label: prediction.label })}`;
}

/** What stands under the headline, as terms with their values. */
export function detailsOf(prediction: Prediction, scale: Scale, say = english): string[][] {
  const { label, level, probabilities, interval, estimate } = prediction;
  const span = [say('interval', { share: percent(interval.coverage) }), intervalText(prediction, scale, say)];
  if (isUnfamiliar(prediction)) return [[say('bestGuess'), guessText(prediction, scale, say)], span];
  // A level that is a plain number would only repeat the amount, rounded.
  if (estimate && scale.unit) return scale.levels[level].value === undefined ? [span, [say('band'), label]] : [span];
  const place = [
    say(estimate && showsNumbers(scale) ? 'estimate' : 'onTheScale'),
    estimateText(prediction, scale, say),
  ];
  return [span, [say('probability'), percent(probabilities[level])], place];
}

/** What a number line shows, for a screen reader. */
export function numberLineText(prediction: Prediction, scale: Scale, say = english): string {
  const likeliest = prediction.probabilities
    .map((probability, level) => ({ probability, level }))
    .sort((a, b) => b.probability - a.probability)
    .slice(0, 5)
    .map(({ probability, level }) => `${scale.levels[level].label} ${percent(probability)}`);
  return say('numberLine', {
    estimate: estimateText(prediction, scale, say),
    interval: intervalText(prediction, scale, say),
    likeliest: likeliest.join(', '),
  });
}

/** A scale with more levels than this gets no count for each. */
const MOST_COUNTED = 12;

/** Such as `14 objects: 3 unripe, 9 ripe, 2 overripe`. A level that is a number is written as `9 at level 2`. */
export function countText(objects: readonly Prediction[], { levels }: Scale, say = english): string {
  const placed = objects.filter((each) => !isUnfamiliar(each));
  const parts = (levels.length > MOST_COUNTED ? [] : levels).flatMap(({ label }, level) => {
    const count = placed.filter((each) => each.level === level).length;
    if (count === 0) return [];
    return /^\W*\d/.test(label) ? say('countAtLevel', { count, label }) : `${count} ${label}`;
  });
  if (placed.length < objects.length) parts.push(say('unfamiliarCount', { count: objects.length - placed.length }));
  return say('objectCount', { count: objects.length }) + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
