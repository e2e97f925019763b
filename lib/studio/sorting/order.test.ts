import { expect, test } from 'vitest';
import { choose, inOrder } from './order';

const graded = (name: string, score: number, more = {}, given?) => {
  const level = Math.round(score);
  return {
    name,
    given,
    prediction: { score, level, novelty: 0, ...more },
  };
};
const items = [
  graded('a', 0.2),
  graded('b', 1.6, { unsure: true }),
  graded('c', 2.1, { novelty: 2 }),
  graded('d', 0.1, { novelty: 2 }, { level: 2, by: 'person' }),
  graded('e', 1),
];
const names = (some) => some.map(({ name }) => name).join('');

test('a person’s level goes before the model’s, and ends the doubt', () => {
  expect(inOrder(items, 1).map(({ name, doubt }) => [name, doubt ?? []].flat().join(' '))).toEqual([
    'b unsure',
    'd',
    'e',
    'a',
    'c unfamiliar',
  ]);
  expect(names(inOrder(items, -1))).toBe('aedbc');
});

test('within a level, ranked pictures keep the ranking’s order', () => {
  const ranked = (name, score, level, rank) => graded(name, score, {}, { level, by: 'ranking', rank });
  const some = [
    ranked('a', 2.4, 2, 2),
    graded('b', 2.2),
    ranked('c', 1, 2, 3),
    ranked('d', 2, 0, 0),
    ranked('e', 0, 0, 1),
  ];
  expect([names(inOrder(some, 1)), names(inOrder(some, -1))]).toEqual(['cbaed', 'deabc']);
});

test('the best are chosen from either end, with the best of each burst', () => {
  const down = inOrder(items, 1);
  const up = inOrder(items, -1);
  const burstOf = ({ name }) => ('bcd'.includes(name) ? 0 : undefined);
  expect(names(choose(down, { kind: 'best', count: 2 }, 1))).toBe('bd');
  expect(names(choose(down, { kind: 'best', count: 2 }, 1, burstOf))).toBe('be');
  expect(names(choose(down, { kind: 'from', level: 1 }, 1))).toBe('bde');
  expect(names(choose(up, { kind: 'from', level: 1 }, -1))).toBe('ae');
  expect(names(choose(down, { kind: 'all' }, 1))).toBe('bdeac');
});
