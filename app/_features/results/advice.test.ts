import { expect, test } from 'vitest';
import { adviceFor, rightOrder } from './advice';

const levels = ['a', 'b', 'c'].map((label) => ({ label }));

/** Twenty pictures a level, scored around the given centres. */
function titles(centres: number[], changes = {}) {
  const truths = Array.from({ length: 60 }, (_, row) => row % 3);
  const scores = {
    truths,
    scores: truths.map((truth, row) => centres[truth] + row / 100),
    judged: truths.map(() => true),
  };
  const report = {
    counts: [20, 20, 20],
    confidence: { mae: { high: 0.3 } },
    baseline: { mae: 0.7 },
    learningCurve: [],
  };
  return adviceFor({ ...report, ...changes } as never, scores as never, levels).map(({ title }) => title);
}

const curve = (...errors: number[]) => ({ learningCurve: errors.map((mae, i) => ({ pictures: 30 * (i + 1), mae })) });

test('the chance of the right order counts pairs', () => {
  expect(rightOrder([0, 2], [1, 3])).toBe(0.75);
});

test('advice comes only where the data gives cause', () => {
  expect(titles([0, 1, 2])).toEqual([]);
  expect(titles([0, 1, 1])).toEqual(['b and c cannot be told apart']);
  expect(titles([0, 1, 2], { counts: [20, 3, 20] })).toEqual(['1 level has too few pictures']);
  expect(titles([0, 1, 2], { baseline: { mae: 0.25 } })).toEqual(['The model is not clearly better than a guess']);
  expect(titles([0, 1, 2], curve(0.5, 0.4))).toEqual(['More pictures are still helping']);
  expect(titles([0, 1, 2], curve(0.4, 0.4))).toEqual(['More pictures have stopped helping']);
});
