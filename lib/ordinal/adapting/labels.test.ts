import { expect, test } from 'vitest';
import { parseLevel } from '../scale/ranges';
import type { Scale } from '../math/types';
import { labelOn, labelsOf } from './labels';

const scaleOf = (...labels: string[]): Scale => ({ levels: labels.map((label) => ({ ...parseLevel(label), label })) });
const AGES = { ...scaleOf('0-2', '3-9', '10-19', '20+'), unit: 'years' };
const WORDS = scaleOf('green', 'ripe', 'brown');
const name = 'a.jpg';

test('a value finds its level, and wins over a level', () => {
  expect(labelOn(AGES, { name, value: 9.6 })).toMatchObject({ level: 1, value: 9.6, isBeyond: false });
  expect(labelOn(AGES, { name, value: 10, level: 0 })).toMatchObject({ level: 2, value: 10 });
  expect(labelOn(scaleOf('5', '4', '3'), { name, value: 4.8 })).toMatchObject({ level: 0, value: 4.8 });
  expect(labelOn(WORDS, { name, level: 1, value: 7 })).toEqual({ level: 1 });
});

test('a value past an end counts as that end, unless it is far off', () => {
  expect(labelOn(AGES, { name, value: 45 })).toEqual({ level: 3, value: 45, isBeyond: true });
  expect(labelOn(scaleOf('1', '2', '3'), { name, value: 4 })).toEqual({ level: 2, value: 3, isBeyond: true });
  expect(() => labelOn(AGES, { name, value: 1985 })).toThrow(/a\.jpg has the value 1985 years, far off .* 0 to 30/);
});

test('levels of another scale are matched by their labels, or else by their numbers', () => {
  expect(labelOn(WORDS, { name, level: 0 }, scaleOf('Brown', 'ripe'))).toEqual({ level: 2 });
  expect(labelOn(AGES, { name, level: 1 }, scaleOf('11', '12'))).toMatchObject({ level: 2, value: 12 });
  expect(() => labelOn(WORDS, { name, level: 0 }, scaleOf('blue', 'ripe'))).toThrow(/a\.jpg is labelled "blue"/);
});

test('a request with no usable label is refused by name', () => {
  const refusal = (scale: Scale, label: object) => () => labelsOf(scale, { samples: [{ name, ...label }] });
  expect(refusal(AGES, {})).toThrow(/a\.jpg has no label/);
  expect(refusal(AGES, { level: 34 })).toThrow(/a\.jpg has the level 34.*as "value"/);
  expect(refusal(AGES, { value: NaN })).toThrow(/a\.jpg has the value NaN/);
  expect(refusal(WORDS, { value: 2 })).toThrow(/no numbers, so give it a level/);
  expect(() => labelsOf(AGES, { samples: [] })).toThrow(/no example/);
  expect(() => labelsOf(AGES, { samples: new Array(1001).fill({ name, level: 0 }) })).toThrow(/limit is 1,000/);
});
