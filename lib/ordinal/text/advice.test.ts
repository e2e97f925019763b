import { expect, test } from 'vitest';
import { rightOrder, withAdvice } from './advice';
import { evaluate } from '../math/evaluation';
import { range } from '../math/numbers';
import { levelOf } from '../math/scale';
import { summarize } from './summary';

const scale = { levels: ['a', 'b', 'c'].map((label) => ({ label })) };

/** Thirty pictures a level, scored around the given centres. */
function reportOf(centres: number[], changes = {}, distinct = undefined) {
  const truths = range(90).map((row) => row % 3);
  const scores = truths.map((truth, row) => centres[truth] + row / 300);
  const outcomes = truths.map((truth, row) => ({
    truth,
    level: levelOf(scores[row], 3),
    interval: { low: 0, high: 2 },
  }));
  const report = {
    ...evaluate(outcomes, 3),
    counts: [30, 30, 30],
    learningCurve: [],
    notes: [],
    effort: 'quick',
    ...changes,
  };
  return withAdvice(report as never, scale, { scores, truths, distinct });
}

const starts = (centres: number[], changes = {}) =>
  reportOf(centres, changes).notes.map(({ message }) => message.split(/[.:]/)[0]);
const curve = (...errors: number[]) => ({ learningCurve: errors.map((mae, i) => ({ pictures: 30 * (i + 1), mae })) });
const notes = (...kinds: string[]) => ({ notes: kinds.map((kind) => ({ kind, message: kind })) });

test('the chance of the right order counts pairs', () => {
  expect(rightOrder([0, 2], [1, 3])).toBe(0.75);
});

test('advice comes only where the data gives cause', () => {
  expect(starts([0, 1, 2])).toEqual([]);
  expect(starts([0, 1, 1])).toEqual(['b and c cannot be told apart']);
  expect(starts([0, 1, 2], { counts: [30, 3, 30] })).toEqual(['1 level has too few pictures']);
  expect(starts([0, 1, 2], curve(0.5, 0.4))).toEqual(['More pictures are still helping']);
  expect(starts([0, 1, 2], curve(0.4, 0.4))).toEqual(['More pictures have stopped helping']);
  expect(starts([0, 1, 2], curve(0, 0))).toEqual([]);
});

test('copies of one picture count once in the advice', () => {
  expect(reportOf([0, 1, 1], {}, [30, 5, 30]).notes.map(({ message }) => message.split('.')[0])).toEqual([
    '1 level has too few subjects or scenes: b (5)',
  ]);
});

test('no advice says to add pictures beside one that says they have stopped helping', () => {
  const flat = curve(0.4, 0.4);
  expect(starts([1, 1, 1], flat)).toEqual(['The model is not clearly better than a guess']);
  expect(starts([0, 1, 2], { ...flat, counts: [30, 3, 30] })).toEqual(['1 level has too few pictures']);
  expect(starts([0, 1, 2], { ...flat, ...notes('few-pictures') })).toEqual(['few-pictures']);
  expect(starts([0, 1, 2], { ...flat, ...notes('optimistic'), method: 'optimistic' })).toEqual(['optimistic']);
  expect(reportOf([0, 1, 2], { ...flat, effort: 'thorough' }).notes[0].message).not.toContain('effort');
});

test('the most pressing note comes first, and advice is not given twice', () => {
  const kinds = reportOf([1, 1, 1], notes('backend', 'guess', 'scenes', 'optimistic')).notes.map(({ kind }) => kind);
  expect(kinds).toEqual(['optimistic', 'guess', 'scenes', 'backend']);
});

test('the headline is a sentence in the user’s unit, which says when it cannot be trusted', () => {
  const inUnit = { mae: 4.23, baseline: 12.6 };
  expect(summarize(reportOf([0, 1, 1]), scale)).toBe('Off by 0.33 levels on average; guessing would be off by 0.67.');
  expect(summarize(reportOf([0, 1, 1], { inUnit }), { ...scale, unit: 'years' })).toBe(
    'Off by 4.2 years on average; guessing would be off by 13.',
  );
  expect(summarize(reportOf([0, 1, 2], { method: 'optimistic' }), scale)).toMatch(
    /^No answer was wrong.*This is optimistic/,
  );
  expect(summarize(reportOf([1, 1, 1]), scale)).toMatch(/may be chance/);
});
