import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { answerPlot, hasAnswerPlot } from './answer-plot';

const scale = { levels: [0, 50, 100].map((value) => ({ label: String(value), value })), unit: '<b>' };
const dots = (scored) =>
  [...answerPlot(scored, scale).markup.matchAll(/cx="(.+?)" cy="(.+?)" r="(.+?)"/g)].map((match) =>
    match.slice(1).map(Number),
  );

test('a dot stands at its label and its answer, by their own numbers where it has them', () => {
  const [low, high, missed, exact] = dots([
    { truth: 0, score: 0 },
    { truth: 2, score: 2 },
    { truth: 0, score: 2 },
    { truth: 1, score: 1, value: 25, estimate: 75 },
  ]);
  expect(high[0] - low[0]).toBeCloseTo(low[1] - high[1], 0);
  expect(missed.slice(0, 2)).toEqual([low[0], high[1]]);
  expect((exact[0] - low[0]) / (high[0] - low[0])).toBeCloseTo(0.25);
  expect((exact[1] - low[1]) / (high[1] - low[1])).toBeCloseTo(0.75);
});

test('pictures in one place share a larger dot', () => {
  const [many, one, ...rest] = dots([...range(5000).map(() => ({ truth: 0, score: 0 })), { truth: 2, score: 2 }]);
  expect([many[2], one[2], rest]).toEqual([9, 2.6, []]);
});

test('the unit stays text, and words get no plot', () => {
  expect(answerPlot([], scale).markup).toContain('Label, in &#60;b&#62;');
  expect([scale, { levels: [{ label: 'a' }, { label: 'b' }] }].map(hasAnswerPlot)).toEqual([true, false]);
});
