import { expect, test } from 'vitest';
import { interpolate, mean, range, rank } from '../math/numbers';
import { phi } from '../math/phi';
import { predictionOf } from '../math/prediction';
import { around, seeded } from '../math/random';
import { naturalThresholds } from '../math/scale';
import { conclude } from './conclude';
import { planSplits } from './plan';

const scale = {
  unit: 'years',
  levels: [
    { label: '0–17', min: 0, max: 17 },
    { label: '18–64', min: 18, max: 64 },
    { label: '65–90', min: 65, max: 90 },
  ],
};

/** A head that tells the bands apart well, and knows little of where in its band a number lies. */
function people(count: number, seed: number) {
  const random = seeded(seed);
  return range(count).map((i) => {
    const value = Math.floor(91 * random() ** 1.3);
    const level = rank([18, 65], value);
    const score =
      0.7 * level +
      0.3 * interpolate([0, 18, 65, 90], [-0.5, 0.5, 1.5, 2.5], value) +
      around(random, 0.2) +
      around(random, 0.2);
    return { hash: `${i}`, value, level, score };
  });
}

function fit(rows, values = rows.map(({ value }) => value), on = scale) {
  const head = {
    scores: rows.map(({ score }) => score),
    distances: rows.map(() => 1),
    trained: naturalThresholds(on.levels.length),
  };
  const task = {
    levels: rows.map(({ level }) => level),
    levelCount: on.levels.length,
    metric: 'mae' as const,
    seed: 0,
  };
  const { findings, answers, thresholds, calibration } = conclude(head, planSplits(rows, 0), task, {
    scale: on,
    values,
  });
  return { findings, answers, predict: (score: number) => predictionOf(on, calibration, phi(thresholds, score), 0) };
}

const fresh = people(2000, 99);
const coverageOf = (predict) =>
  mean(
    fresh.map(({ score, value }) =>
      Number(predict(score).estimate.low <= value && value <= predict(score).estimate.high),
    ),
  );

test.each([60, 200, 500])(
  'from %i numbers in wide bands, the interval holds nine in ten and the report is true',
  (count) => {
    const runs = range(8).map((seed) => fit(people(count, seed)));
    const coverage = mean(runs.map(({ predict }) => coverageOf(predict)));
    expect(coverage).toBeGreaterThan(0.87);
    expect(coverage).toBeLessThan(0.93);
    expect(Math.abs(mean(runs.map(({ findings }) => findings.inUnit.coverage)) - coverage)).toBeLessThan(0.03);
    const error = mean(
      runs.flatMap(({ predict }) => fresh.map(({ score, value }) => Math.abs(predict(score).estimate.value - value))),
    );
    expect(mean(runs.map(({ findings }) => findings.inUnit.mae)) / error).toBeCloseTo(1, 0.8);
  },
);

test('an estimate lies in its own level and interval, and that reaches just the levels of the other interval', () => {
  const { predict } = fit(people(200, 1));
  for (const { level, estimate, interval } of range(200).map((i) => predict(i / 50 - 1))) {
    const { min, max } = scale.levels[level];
    expect([interval.low, interval.high]).toEqual(
      [rank([18, 65], estimate.low), rank([18, 65], estimate.high - 1e-6)].map((end, i) =>
        i ? Math.max(end, level) : end,
      ),
    );
    const inLevel = [min, estimate.value, max];
    const inInterval = [0, estimate.low, estimate.value, estimate.high, 90];
    for (const row of [inLevel, inInterval]) expect(row).toEqual(row.toSorted((a, b) => a - b));
  }
});

test('with bands and no numbers, the interval spans its levels, and so holds the number as often as reported', () => {
  const { predict, findings } = fit(people(400, 1), []);
  expect(findings.inUnit).toBeUndefined();
  expect(predict(1).estimate).toMatchObject({ low: 18, high: 64 });
  expect(Math.abs(coverageOf(predict) - findings.intervals.coverage)).toBeLessThan(0.03);
});

test('under `mae` no other level is likelier than a half, even where scores shrink toward the middle', () => {
  const words = { levels: range(5).map((level) => ({ label: `L${level}` })) };
  const random = seeded(1);
  const rows = range(40).map((i) => ({
    hash: `${i}`,
    level: i % 5,
    score: 2 + 0.55 * ((i % 5) - 2) + around(random, 0.3),
  }));
  const { predict } = fit(rows, [], words);
  const predictions = range(100).map((i) => predict(i / 25));
  for (const { probabilities, level } of predictions)
    expect(Math.max(...probabilities.with(level, 0))).toBeLessThanOrEqual(0.5);
});

test('a picture with several ratings counts once, at its median, and stays on one side of every split', () => {
  const once = people(60, 1).map((row) => ({ ...row, name: `${row.hash}.jpg`, value: undefined }));
  const rated = once.flatMap((row) => [{ ...row, level: 0 }, row, { ...row, level: 2 }]);
  const plain = fit(once).findings;
  const { findings } = fit(rated);
  expect([findings.figures.count, findings.counts]).toEqual([60, plain.counts]);
  for (const { fit, validation } of planSplits(rated, 0).splits)
    expect(validation.filter((row) => fit.some((other) => rated[other].hash === rated[row].hash))).toEqual([]);
});

test("a picture's own number has no say in the answer that it is judged by", () => {
  const rows = people(60, 5);
  const values = rows.map(({ value }) => value);
  const [plain, spoilt] = [values, values.with(0, 500)].map((each) => fit(rows, each).answers);
  expect(spoilt.get(0)).toEqual(plain.get(0));
  expect(spoilt).not.toEqual(plain);
});
