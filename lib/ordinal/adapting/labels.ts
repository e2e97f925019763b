/** What an example's level or value means on the scale of the model that is adapted. */
import { refuse } from '../math/errors';
import { checkCount, checkSeed, LIMITS } from '../math/limits';
import { mean } from '../math/numbers';
import { checkScale } from '../math/scale';
import { isLearned } from '../math/splits';
import type { AdaptingRequest, Example, Scale } from '../math/types';
import { boundsOf, endsOf, spansOf, valuesOf } from '../math/units';
import { levelOfValue } from '../scale/level-of-value';
import { sameLevel } from '../scale/place';
import { withUnit } from '../text/amounts';

export interface Label {
  readonly level: number;
  /** As `valuesOf` gives it. */
  readonly value?: number;
  /** Its number lies past an end of the scale. */
  readonly isBeyond?: boolean;
}

type Given = Pick<Example, 'name' | 'level' | 'value'>;

function labelOfValue(scale: Scale, name: string, value: number): Label {
  const [low, high] = endsOf(scale);
  if (value < 2 * low - high || value > 2 * high - low) {
    const [given, ends] = [String(value), `${low} to ${high}`].map((text) => withUnit(text, scale.unit));
    refuse(`${name} has the value ${given}, far off the model's scale of ${ends}. Correct it.`);
  }
  const level = levelOfValue(scale, value) ?? 0;
  return { level, value: valuesOf(scale, [{ level, value }])[0], isBeyond: value < low || value > high };
}

/** A value wins over a level. `from` is the scale that the level is on, where that is not the model's own. */
export function labelOn(scale: Scale, { name, level, value }: Given, from: Scale = scale): Label {
  const hasNumbers = spansOf(scale) !== undefined;
  if (value !== undefined && !Number.isFinite(value))
    refuse(`${name} has the value ${typeof value === 'string' ? `"${String(value)}"` : value}. Give a number.`);
  if (value !== undefined && hasNumbers) return labelOfValue(scale, name, value);
  if (level === undefined) {
    const way = hasNumbers ? 'Give it a level or a value' : "The model's scale has no numbers, so give it a level";
    refuse(`${name} has no label. ${way}.`);
  }
  if (!Number.isInteger(level) || level < 0 || level >= from.levels.length) {
    const hint = hasNumbers ? ' Give a number of the scale as "value".' : '';
    refuse(`${name} has the level ${level}, but the scale's levels are 0 to ${from.levels.length - 1}.${hint}`);
  }
  const given = from.levels[level];
  const same = from === scale ? level : scale.levels.findIndex(({ label }) => sameLevel(label, given.label));
  if (same >= 0) return { level: same, value: valuesOf(scale, [{ level: same }])[0] };
  const bounds = boundsOf(given).filter(Number.isFinite);
  if (hasNumbers && bounds.length > 0) return labelOfValue(scale, name, mean(bounds));
  const known = scale.levels.map(({ label }) => label).join(', ');
  return refuse(`${name} is labelled "${given.label}", which the model does not know. Its levels are ${known}.`);
}

/** It refuses a bad request before any picture is read. */
export function labelsOf(scale: Scale, { samples, scale: from, seed }: AdaptingRequest): Label[] {
  if (!samples.some(isLearned)) refuse('There is no example to adapt to. Give at least one.');
  checkCount(samples.length, LIMITS.examples, 'examples', 'Leave some out, or train a model on them');
  checkSeed(seed);
  // Examples that all share one label have a scale of one level.
  if (from && from.levels?.length !== 1) checkScale(from);
  return samples.map((sample) => labelOn(scale, sample, from));
}
