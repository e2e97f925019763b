import { expect, test } from 'vitest';
import { mean, range } from '../math/numbers';
import { phi } from '../math/phi';
import { predictionOf } from '../math/prediction';
import { around, seeded } from '../math/random';
import { naturalThresholds } from '../math/scale';
import { blend } from './blend';
import { conclude } from './conclude';
import { holdOutOf, validationRows, planSplits } from './plan';

const LEVELS = 40;
const scale = { levels: range(LEVELS).map((level) => ({ label: `L${level}` })) };
const trained = naturalThresholds(LEVELS);

/** The tuned head errs less than its start on new pictures, and not at all on those that it learned from. */
function world(count: number, seed: number) {
  const random = seeded(seed);
  const noise = (reach) => around(random, reach) + around(random, reach);
  const levels = range(count).map(() => Math.floor(LEVELS * random()));
  const shared = levels.map(() => noise(4));
  const head = (share) => ({ trained, scores: levels.map((level, row) => level + share * (shared[row] + noise(3))) });
  return { levels, large: head(1), start: head(1), own: head(0.6) };
}

function modelOf({ levels, large, start, own }, truths = levels) {
  const plan = planSplits(
    levels.map((level, row) => ({ level, hash: `${row}` })),
    0,
  );
  const scores = [...own.scores];
  for (const row of plan.splits[0].fit) scores[row] = levels[row];
  const heads = { frozen: [large], tuned: { own: { trained, scores }, start } };
  const blended = blend(heads, plan, truths);
  const head = {
    ...blended,
    distances: levels.map(() => 1),
    calibrating: validationRows(plan),
    without: (rows) => blend(heads, plan, truths, rows),
  };
  const task = { levels: truths, levelCount: LEVELS, metric: 'mae' as const, seed: 0 };
  return { ...blended, plan, head, task, conclusion: conclude(head, holdOutOf(plan), task, { scale }) };
}

test('figures and intervals hold on new pictures, though the tuned head knows four in five by heart', () => {
  const fresh = world(3000, 99);
  const found = range(4).map((seed) => {
    const { weights, conclusion } = modelOf(world(600, seed));
    const answers = fresh.levels.map((truth, row) => {
      const score = weights[0] * fresh.large.scores[row] + weights[1] * fresh.own.scores[row];
      const { level, interval } = predictionOf(scale, conclusion.calibration, phi(conclusion.thresholds, score), 0);
      return { error: Math.abs(level - truth), held: Number(interval.low <= truth && truth <= interval.high) };
    });
    expect(weights[1]).toBeGreaterThan(0.7);
    expect(conclusion.findings).toMatchObject({ method: 'hold-out', figures: { count: 120 } });
    return [
      conclusion.findings.figures.mae / mean(answers.map(({ error }) => error)),
      mean(answers.map(({ held }) => held)),
    ];
  });
  expect(mean(found.map(([ratio]) => ratio))).toBeCloseTo(1, 0.8);
  expect(mean(found.map(([, coverage]) => coverage))).toBeGreaterThan(0.885);
  expect(mean(found.map(([, coverage]) => coverage))).toBeLessThan(0.94);
});

test("a picture's own label has no say in the weights or the stand-ins that it is judged by", () => {
  const pictures = world(100, 1);
  const { plan, head } = modelOf(pictures);
  const unseen = new Set(plan.splits[0].validation.slice(0, 5));
  const spoilt = modelOf(
    pictures,
    pictures.levels.map((level, row) => (unseen.has(row) ? LEVELS - 1 - level : level)),
  );
  expect(spoilt.head.without(unseen)).toEqual(head.without(unseen));
  expect(spoilt.weights).not.toEqual(head.weights);
});

test('heads whose φ differ are blended with their thresholds', () => {
  const levels = range(50).map((row) => row % 3);
  const plan = planSplits(
    levels.map((level, row) => ({ level, hash: `${row}` })),
    0,
  );
  const plain = { scores: levels, trained: [0.5, 1.5] };
  const bent = { scores: levels.map((level) => [4.5, 7, 9.5][level]), trained: [5, 9] };
  const { scores, trained: both } = blend({ frozen: [plain, bent] }, plan, levels);
  expect(scores.map((score) => phi(both, score))).toEqual(levels.map((level) => expect.closeTo(level, 6)));
});

test('each picture is judged by the blend that was made without it', () => {
  const { plan, head, task } = modelOf(world(100, 2));
  const without = (rows) => ({ trained, scores: head.scores.map((score, row) => (rows.has(row) ? 999 : score)) });
  const { answers } = conclude({ ...head, without }, holdOutOf(plan), task, { scale });
  expect([...answers.values()].map(({ level }) => level)).toEqual(new Array(20).fill(LEVELS - 1));
});
