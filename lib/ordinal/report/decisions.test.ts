import { expect, test } from 'vitest';
import { evaluate } from '../math/evaluation';
import { confusionOf } from '../math/metrics';
import { range } from '../math/numbers';
import { around, seeded } from '../math/random';
import { levelOf } from '../math/scale';
import { validationScoresOf } from '../math/validation-scores';
import { compareModels, comparisonText } from './compare-models';
import { Lots } from './lots';
import { lotsCsv } from './tables';

const scale = { levels: [1, 2, 3].map((value) => ({ label: String(value), value })) };
const random = seeded(3);
/** It leans to the middle, so a third of the end levels' answers are wrong. */
const scoreOf = (level: number) => 1 + 0.7 * (level - 1) + around(random, 0.6);
const rows = range(1500).map((group) => ({ level: group % 3, score: scoreOf(group % 3), group }));
const confusion = confusionOf(
  rows.map(({ level }) => level),
  rows.map(({ score }) => levelOf(score, 3)),
  3,
);
const report = { figures: { confusion } };

test.each([
  ['its scores', validationScoresOf(rows)],
  ['the confusion matrix of a released model', undefined],
])('a lot’s shares are corrected by %s', (_, validation) => {
  const lots = new Lots({ scale, report, validation });
  for (const i of range(5000)) lots.add([], { file: `${i}`, score: scoreOf(i < 4000 ? 2 : 1), novelty: 0 });
  const { count, mean, shares } = lots.summaryOf([]);
  // Counting gives 3 a share of 0.55.
  expect([count, mean.value, shares[2].value]).toEqual([5000, expect.closeTo(2.8, 1), expect.closeTo(0.8, 1)]);
  expect([shares[2].low < 0.8, shares[2].high > 0.8, shares[2].high - shares[2].low < 0.2]).toEqual([true, true, true]);
});

test('a person’s level is certain, and unfamiliar pictures and problems are counted apart', async () => {
  const lots = new Lots({ scale, report });
  lots.add(['lot 10'], { file: 'torn', problem: 'Torn' });
  lots.add(['lot 9'], { file: 'a', score: 0, novelty: 3, given: 2, rule: 'yes' });
  lots.add(['lot 9'], { file: 'b', score: 2, novelty: 0, given: 1 });
  lots.add(['lot 9'], { file: 'c', score: 0, novelty: 3 });
  const csv = await lotsCsv(scale, lots.summaries(), { by: ['count'], worst: 'highest', rule: true }).text();
  expect(csv.trim().split('\r\n')).toEqual([
    expect.stringMatching(
      /^table_count,count,mean,mean_low,mean_high,worst,worst_file,flagged,share\(1\),share\(1\)_low,.*,unfamiliar,problems$/,
    ),
    'lot 9,2,2.5,2.5,2.5,3,a,1,0,0,0,0.5,0.5,0.5,0.5,0.5,0.5,1,0',
    'lot 10,0,,,,,,0,,,,,,,,,,0,1',
  ]);
});

const answered = (answer: number, from = 1) => ({ score: answer, answer, estimate: answer + from });
/** The new model is right, and the old one is wrong on the first `wrong`. */
const pairsOf = (wrong: number, subjectOf = (i: number) => i) =>
  range(100).map((i) => ({
    truth: 0,
    value: 1,
    subject: subjectOf(i),
    old: answered(i < wrong ? 1 + (i % 2) : 0),
    new: answered(0),
  }));
const scales = { old: scale, new: scale };

test('a comparison is paired, and drawn by subject', () => {
  const clear = compareModels(pairsOf(10), scales);
  expect(clear).toMatchObject({ verdict: 'better', old: 0.15, new: 0, difference: -0.15, subjects: 100 });
  expect(clear.differing.map(({ old }) => old.answer).join('')).toBe('2222211111');
  expect(comparisonText(clear, { old: 'A', new: 'B' })[0]).toBe(
    'The new model is better: B is off by 0 on average, and A by 0.15.',
  );
  expect(
    compareModels(
      pairsOf(10).map((pair) => ({ ...pair, old: pair.new, new: pair.old })),
      scales,
    ).verdict,
  ).toBe('worse');
  expect(
    compareModels(
      pairsOf(10, (i) => Math.floor(i / 10)),
      scales,
    ).verdict,
  ).toBe('unclear');
  expect(
    compareModels(
      pairsOf(100, (i) => i % 9),
      scales,
    ),
  ).toMatchObject({ verdict: 'unclear', confidence: undefined });
});

test('scales of numbers may differ, and scales of words may not', () => {
  const old = { levels: scale.levels.slice(1) };
  expect(
    compareModels(
      pairsOf(0).map((pair) => ({ ...pair, old: answered(0, 2) })),
      { old, new: scale },
    ).old,
  ).toBe(1);
  expect(() => compareModels(pairsOf(0), { old: { levels: [{ label: 'a' }, { label: 'b' }] }, new: scale })).toThrow(
    'different scales',
  );
});

test('κ and its interval are scikit-learn’s and SciPy’s', () => {
  const results = range(300).map((i) => ({
    truth: i % 5,
    level: Math.min(4, Math.max(0, (i % 5) + [0, 0, 1, 0, -1, 0, 2][i % 7])),
    interval: { low: 0, high: 4 },
  }));
  const { figures, confidence } = evaluate(results, 5);
  // cohen_kappa_score(weights='quadratic'), and stats.bootstrap(paired=True, method='percentile') with 10,000 draws.
  expect(figures.kappa).toBeCloseTo(0.8548124, 6);
  expect(confidence.kappa).toEqual({ low: expect.closeTo(0.8182, 1.8), high: expect.closeTo(0.8875, 1.8) });
});
