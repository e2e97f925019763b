import { expect, test } from 'vitest';
import { evaluateInUnit } from '../math/evaluation';
import { range } from '../math/numbers';
import { errorsByColumn, groupColumns, groupTable, groupVerdict } from './groups';

const WORDS = { levels: ['a', 'b', 'c'].map((label) => ({ label })) };
const YEARS = { levels: [20, 30, 40].map((value) => ({ label: String(value), value })), unit: 'years' };
const sample = (columns, answer = 0, more = {}) => ({ truth: 0, score: answer, answer, columns, ...more });
const names = (cells: string[]) =>
  errorsByColumn(
    cells.map((c) => sample(c ? { c } : {})),
    'c',
    WORDS,
  ).groups.map(({ name, count }) => `${name}: ${count}`);

test('each group has its count, error, interval and bias, and a clearly worse one is named', () => {
  const scored = [
    ...range(20).map((i) => sample({ site: 'south' }, 1 + (i % 2))),
    ...range(20).map(() => sample({ site: 'north' })),
    sample(undefined, 1),
  ];
  const errors = errorsByColumn(scored, 'site', WORDS);
  expect(groupTable(errors)).toEqual({
    columns: ['site', 'Pictures', 'Mean error, in levels', '95% confidence', 'Bias'],
    rows: [
      ['north', '20', '0', '0 to 0.17', 'none'],
      ['south', '20', '1.5', expect.stringMatching(/^1\.[23] to 1\.[78]$/), '1.5 too high'],
      ['(empty)', '1', '1', 'too few to say', '1 too high'],
    ],
  });
  expect(groupVerdict(errors)).toBe(
    'The error is higher where “site” is south (1.5 levels) than where it is north (0).',
  );
});

test('groups that differ by chance are not named, and many pictures of few subjects give no interval', () => {
  const alike = range(40).map((i) => sample({ sex: 'fm'[i % 2] }, Number(i < 21)));
  expect(groupVerdict(errorsByColumn(alike, 'sex', WORDS))).toMatch(/^No group/);
  const crowded = alike.map((each, i) => ({ ...each, subject: i % 6 }));
  expect(groupVerdict(errorsByColumn(crowded, 'sex', WORDS))).toMatch(/too small to compare/);
});

test.each([YEARS, { levels: YEARS.levels }])('the groups’ errors add up to the headline’s', (scale) => {
  const scored = range(30).map((i) => sample({ c: String(i % 3) }, i % 2, { value: 21, estimate: 17 + i }));
  const outcomes = scored.map(({ answer, value, estimate }) => ({
    level: answer,
    value,
    estimate: { value: estimate, low: 0, high: 99 },
  }));
  const { groups, unit } = errorsByColumn(scored, 'c', scale);
  expect(groups.reduce((total, { mae, count }) => total + mae * count, 0) / 30).toBeCloseTo(
    evaluateInUnit(outcomes, scale).mae,
  );
  expect(unit).toBe(scale.unit);
});

test('on a falling scale, a later level is too low', () => {
  const falling = { ...YEARS, levels: YEARS.levels.toReversed() };
  expect(groupTable(errorsByColumn([sample({ c: 'x' }, 1)], 'c', falling)).rows[0].at(-1)).toBe('10 too low');
});

test('many numbers become quarters, and the smallest of many words are joined', () => {
  expect(names(range(20).map((i) => String(20 - i)))).toEqual([
    '1 to 5: 5',
    '6 to 10: 5',
    '11 to 15: 5',
    '16 to 20: 5',
  ]);
  const words = names([...range(14).map((i) => `site ${i + 1}`), 'site 14', '']);
  expect([words[1], ...words.slice(-3)]).toEqual(['site 2: 1', 'site 14: 2', 'The other 3: 3', '(empty): 1']);
});

test('a column with decimal commas is cut by its own numbers', () => {
  const weights = [...range(15).map((i) => `${i + 2},5`), '1,250'];
  expect(names(weights)[0]).toBe('1,250 to 4,5: 4');
});

test('a constant and a remark are no groups, and any heading is just a name', () => {
  const scored = range(40).map((i) =>
    sample({ same: 'x', remark: `note ${i}`, weight: `${i}.5`, ...(i % 2 && { constructor: 'y' }) }),
  );
  expect(groupColumns(scored)).toEqual(['weight', 'constructor']);
  expect(errorsByColumn(scored, 'constructor', WORDS).groups.map(({ name }) => name)).toEqual(['y', '(empty)']);
});
