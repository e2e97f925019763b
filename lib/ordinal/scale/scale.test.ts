import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scaleFromLabels } from './from-labels';
import { scaleFromNumbers } from './from-numbers';
import { levelOfValue } from './level-of-value';
import { parseLevel } from './ranges';

const labelsOf = ({ levels }: { levels: { label: string }[] }) => levels.map(({ label }) => label);

describe('numbers', () => {
  test.each([
    [[0, 50, 100], '0 50 100'],
    [[0, 50, 200], '0 50 100 150 200'],
    [[10, 4, 6], '4 6 8 10'],
    [[-0.2, 0.1 + 0.2, 0.1], '-0.2 -0.1 0 0.1 0.2 0.3'],
    [[0.1, 0.2, 0.4].map(Math.fround), '0.1 0.2 0.3 0.4'],
    [[7], '7'],
  ])('%j make the levels %s', (values, labels) => {
    expect(labelsOf(scaleFromNumbers(values)).join(' ')).toBe(labels);
  });

  test('256 levels stay levels, and one more makes bands', () => {
    expect(scaleFromNumbers([0, 1, 255]).levels).toHaveLength(256);
    expect(scaleFromNumbers([0, 1, 256]).levels[0]).toEqual({ label: '0–20', min: 0, max: 20 });
  });

  test('continuous ratings go into bands and keep their values', () => {
    const { scale, places } = scaleFromLabels(['1.0173', '2.5', '4.9921'], { bands: 2 });
    expect(scale.levels).toHaveLength(2);
    expect(places).toEqual([
      { level: 0, value: 1.0173 },
      { level: 0, value: 2.5 },
      { level: 1, value: 4.9921 },
    ]);
    expect(() => scaleFromNumbers([1, 2], 257)).toThrow(/from 2 to 256/);
  });

  test('every number lies on its level or in its band', () => {
    const numbers = fc.tuple(
      fc.array(fc.integer({ min: -5000, max: 5000 }), { minLength: 1 }),
      fc.constantFrom(1, 10, 1000, 1e6),
    );
    fc.assert(
      fc.property(numbers, ([wholes, divisor]) => {
        const values = wholes.map((whole) => whole / divisor);
        const scale = scaleFromNumbers(values);
        expect(scale.levels.length).toBeLessThanOrEqual(256);
        for (const value of values) {
          const { value: own = NaN, min = own, max = own } = scale.levels[levelOfValue(scale, value) ?? -1];
          expect(min <= value && value <= max, `${value} in ${min} to ${max}`).toBe(true);
        }
      }),
    );
  });

  test.each([
    [
      ['1.234,5', '1.234'],
      [1234.5, 1234],
    ],
    [
      ['1,234.5', '1,234'],
      [1234.5, 1234],
    ],
    [
      ['1 234', '1e3', '+07'],
      [1234, 1000, 7],
    ],
    [
      ['1 year', '25 years'],
      [1, 25],
    ],
    [
      ['5%', '10 %'],
      [5, 10],
    ],
  ])('%j are %j', (labels, values) => {
    expect(scaleFromLabels(labels).places.map((place) => place?.value)).toEqual(values);
  });

  test('a shared unit is the scale’s, and a number that lacks it leaves the order open', () => {
    expect(scaleFromLabels(['1 year', '3 years']).scale.unit).toBe('years');
    expect(scaleFromLabels(['6', '9', '2 years']).orderIsGuess).toBe(true);
  });
});

describe('ranges', () => {
  test.each([
    ['3-9', 3, 9],
    ['3 – 9', 3, 9],
    ['-5 to -1', -5, -1],
    ['(25, 32)', 25, 32],
    ['[0.5,1.5)', 0.5, 1.5],
    ['20-29 years', 20, 29],
    ['70+', 70, undefined],
    ['more than 70', 70, undefined],
    ['70_and_over', 70, undefined],
    ['<3', undefined, 3],
  ])('%s', (label, min, max) => {
    expect(parseLevel(label)).toEqual({ label, min, max });
  });

  test.each([
    ['03-Sep', 'Oct-19'],
    ['9-Mar', '19-Oct'],
    ['03. Sep', 'Okt 19'],
    ['2024-03-09 00:00:00', '2019-10-01 00:00:00'],
    ['3/9/2024', '10/1/2019'],
    ['09.03.2024', '19.10.2024'],
  ])('%s and %s were 3-9 and 10-19', (child, teen) => {
    const { scale, places, orderIsGuess } = scaleFromLabels(['20-29', teen, '0-2', child, '3-9']);
    expect(labelsOf(scale)).toEqual(['0-2', '3-9', '10-19', '20-29']);
    expect([places.map((place) => place?.level), orderIsGuess]).toEqual([[3, 2, 0, 1, 1], false]);
  });

  test('a number joins the range that holds it, or stands between them', () => {
    const { scale, places } = scaleFromLabels(['3+', '0', '1-2', '2', '7']);
    expect(labelsOf(scale)).toEqual(['0', '1-2', '3+']);
    expect(places.map((place) => place?.level)).toEqual([2, 0, 1, 1, 2]);
  });
});

describe('order', () => {
  test.each([
    'none, mild, moderate, severe',
    'No_DR, Mild, Moderate, Severe, Proliferate_DR',
    'NonDemented, VeryMildDemented, MildDemented, ModerateDemented',
    'poor, fair, good, very good, excellent',
    'very low, low, medium, high, very_high',
    'XS, S, M, L, XL, XXL',
    'unripe, ripe, overripe',
    '★☆☆, ★★☆, ★★★',
    '1 star, 2 stars, 10 stars',
    'one star, two stars, three stars',
    'I, II, IV, V, IX, X',
    'Stage 0, Stage I, Stage IIa, Stage IIb, Stage IV',
    'class2, class10, class11',
    '0_healthy, 2_spotted, 10_dead',
    'level_-1, level_0, level_1',
    'sound (0), bruised (1), mouldy (2)',
    'under 18, 18-64, 65+',
    '500 g, 1 kg',
    '1 day, 1 week, 6 months, 2 years',
    '0, 12h, 1d, 2d, 3wk',
    'day 10, week 2, month 1',
    '0-3 months, 6-12 months, 1-2 years, 5+ years',
    '-, ±, +, ++, +++',
    '0, 1+, 2+, 3+',
    'T1, T2a, T2b, T3',
    'age 0-10, age 11-20, age 21-40',
  ])('%s', (list) => {
    const order = list.split(', ');
    const { scale, orderIsGuess } = scaleFromLabels(order.toReversed());
    expect([labelsOf(scale), orderIsGuess]).toEqual([order, false]);
  });

  test.each([
    '6 Monate, 2 Jahre',
    '6_Monate, 18_Monate, 2_Jahre',
    '500 KB, 2 MB',
    '24h, 1d, 2d',
    '01.05.2024, 02.04.2024',
    'cat, dog',
    'A, B, C',
    'bad, sunny, good',
    '0-10, 5-15',
    '2024-05-20, 2024-06-10',
  ])('%s is a guess', (list) => {
    expect(scaleFromLabels(list.split(', ')).orderIsGuess).toBe(true);
  });

  test('spellings of one word are one level', () => {
    const { scale, places } = scaleFromLabels(['severe', 'Mild', 'none', 'ｍｉｌｄ. ', 'Mild']);
    expect(labelsOf(scale)).toEqual(['none', 'Mild', 'severe']);
    expect(places.map((place) => place?.level)).toEqual([2, 1, 0, 1, 1]);
  });

  test('a given order or scale is kept, and what it lacks has no place', () => {
    const ordered = scaleFromLabels(['Cat', 'dog', 'emu'], { order: ['dog', 'cat'] });
    expect([ordered.places, ordered.orderIsGuess]).toEqual([[{ level: 1 }, { level: 0 }, undefined], false]);
    const { places } = scaleFromLabels(['2.0', '2.5', '9'], { scale: scaleFromNumbers([1, 2, 3]) });
    expect(places).toEqual([{ level: 1, value: 2 }, undefined, undefined]);
  });
});

describe('a label that repeats is a level', () => {
  test.each([
    ['0%, <5%, 5-25%, 26-50%, >50%', false],
    ['1, 2, 3, 3+', false],
    ['<5, 5, 5+', false],
    ['2-, 2, 2+, 3-, 3, 3+', false],
    ['1, 2, 3, 4a, 4b, 4c, 5', false],
    ['-, +, ++', false],
    ['1 day, 2 days, 1 week', false],
    ['-, 1+, 2+, 3+', true],
    ['healthy, <5%, 5-25%, >25%', true],
    ['trace, 1, 2, 3', true],
    ['0-10, 7, 11-20', true],
  ])('%s', (list, isGuess) => {
    const order = list.split(', ');
    const labels = [...order, ...order].reverse();
    const found = scaleFromLabels(labels);
    expect([labelsOf(found.scale), found.orderIsGuess]).toEqual([order, isGuess]);
    for (const { places } of [
      found,
      scaleFromLabels(labels, { order }),
      scaleFromLabels(labels, { scale: found.scale }),
    ])
      expect(places.map((place) => order[place?.level])).toEqual(labels);
  });

  test('a lone word among numbers is a slip', () => {
    expect(labelsOf(scaleFromLabels(['1', '1', '2', '2', '3', 'oops']).scale)).toEqual(['1', '2', '3']);
  });

  test('a number in another unit has no place on a scale', () => {
    const scale = { ...scaleFromNumbers([1, 2, 3]), unit: 'years' };
    expect(scaleFromLabels(['2 yrs', '2 months'], { scale }).places).toEqual([{ level: 1, value: 2 }, undefined]);
  });
});
