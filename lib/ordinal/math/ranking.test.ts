import { expect, test } from 'vitest';
import { embedder, weigher } from './embedding';
import { dot, joined, range, sigmoid } from './numbers';
import { nextPair } from './pairs';
import { pickToRate } from './picking';
import { seeded } from './random';
import { Ranker } from './ranking';

const embeddingOf = (rows: number[][]) => ({
  width: rows[0].length,
  rows: joined(rows.map((row) => Float32Array.from(row))),
  own: Float32Array.from(rows, (row) => Math.max(0, 1 - Math.hypot(...row) ** 2)),
});
const unlike = (count: number) => embeddingOf(range(count).map(() => [0]));
const wins = (higher: number, lower: number, times = 1) => range(times).map(() => ({ higher, lower }));

test('with many votes, the gap is the log of the odds, and a tie is half a win for each', () => {
  const gapOf = (outcomes) => {
    const [a, b] = new Ranker(unlike(2)).fit(outcomes).scores();
    return a - b;
  };
  expect(sigmoid(gapOf([...wins(0, 1, 3000), ...wins(1, 0, 1000)]))).toBeCloseTo(0.75, 3);
  const ties = wins(1, 0, 2000).map((outcome) => ({ ...outcome, tie: true }));
  expect(sigmoid(gapOf([...wins(0, 1, 2000), ...ties]))).toBeCloseTo(0.75, 3);
});

test('a picture that was never compared is ranked as those that look like it', () => {
  const ranker = new Ranker(
    embeddingOf([
      [1, 0],
      [0, 1],
      [0.9, 0],
      [0, 0.9],
      [0, 0],
    ]),
  );
  const before = ranker.spreads();
  const scores = ranker.fit(wins(0, 1, 5)).scores();
  expect(range(5).sort((a, b) => scores[b] - scores[a])).toEqual([0, 2, 4, 3, 1]);
  const shrunk = ranker.spreads().map((spread, row) => spread / before[row]);
  expect(shrunk[0]).toBeLessThan(shrunk[2]);
  expect(shrunk[2]).toBeLessThan(1);
  expect(shrunk[4]).toBeCloseTo(1);
});

test('a fit does not depend on the fits before it, and ends at zero when all is undone', () => {
  const random = seeded(1);
  const embedding = embeddingOf(range(30).map(() => range(4).map(() => random() - 0.5)));
  const outcomes = range(200).map((i) => ({ higher: i % 30, lower: (i + 1 + Math.floor(29 * random())) % 30 }));
  const worn = new Ranker(embedding).fit(wins(3, 4, 50)).fit(outcomes);
  const fresh = new Ranker(embedding).fit(outcomes).scores();
  worn.scores().forEach((score, row) => expect(score).toBeCloseTo(fresh[row], 1));
  for (const score of worn.fit([]).scores()) expect(score).toBeCloseTo(0, 4);
});

test('the rows of the landmarks give back their likenesses', () => {
  const likenesses = Float32Array.of(1, 0.5, 0.2, 0.5, 1, 0.1, 0.2, 0.1, 1);
  const rows = range(3).map((row) => embedder(likenesses)(likenesses.slice(3 * row, 3 * row + 3)));
  likenesses.forEach((likeness, at) => expect(dot(rows[Math.floor(at / 3)], rows[at % 3])).toBeCloseTo(likeness, 2));
});

test('a small group of features counts as much as a large one, and an extreme picture stays extreme', () => {
  const weigh = weigher([Float32Array.of(1, 1, 1, 1, 1), Float32Array.of(-1, -1, -1, -1, -1)], [1, 4]);
  const squared = (...values) => Math.hypot(...weigh(Float32Array.from(values))) ** 2;
  expect(squared(1, 0, 0, 0, 0)).toBeCloseTo(0.5);
  expect(squared(0, 1, 1, 1, 1)).toBeCloseTo(0.5);
  expect(squared(2, 2, 2, 2, 2)).toBeCloseTo(4);
  expect(squared(100, 0, 0, 0, 0)).toBeCloseTo(4.5);
});

test('pairs show every picture before any comes again', () => {
  const random = seeded(2);
  const outcomes = [];
  while (outcomes.length < 10) {
    const [higher, lower] = nextPair(20, outcomes, random);
    outcomes.push({ higher, lower });
  }
  expect(new Set(outcomes.flatMap(({ higher, lower }) => [higher, lower])).size).toBe(20);
});

test('the first picks are one of each kind, and an odd picture is not among them', () => {
  const kinds = [0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3];
  const embedding = embeddingOf(kinds.map((kind) => range(4).map((axis) => Number(axis === kind))));
  const rated = [];
  for (const turn of range(3))
    rated.push(
      pickToRate(
        embedding,
        rated,
        range(13).filter((row) => !rated.includes(row)),
        seeded(turn),
      ),
    );
  expect(rated.map((row) => kinds[row])).toEqual([0, 1, 2]);
});
