import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { around, seeded } from '../math/random';
import { withChoice } from './choices';
import { findOutliers } from './outliers';
import { readSamples } from './read-samples';
import { file, pictures } from './testing/files';

const AGES = [21, 34, 38, 45, 29, 52, 61, 40, 33, 27];
const GRADES = [1, 2, 3, 4, 5, 6, 1, 2, 3, 4];

test.each([
  [AGES, [384]],
  [AGES, [384, 888, 1985]],
  [range(117), [384]],
  [[20, 21, 22, 23, 25, 35, 45, 70], [384]],
  [[1985, 1990, 1992, 1999, 2001], [199]],
  [GRADES, [-1]],
  [range(5), [-1]],
  [GRADES, [3.84]],
  [GRADES, [44]],
  [[0, 25, 50, 75, 100, 0, 25, 50, 75, 100, 50, 25], [52]],
  [[1, 2], [999]],
  [GRADES, [-99, 99]],
])('among %j, %j is found', (labels, strays) => {
  expect(findOutliers([...strays, ...labels])).toEqual(strays);
  expect(findOutliers(labels)).toEqual([]);
});

test.each([
  [[-2, -1, 0, 1, 2, 0, 1, 2]],
  [[-1, 0, 1, 1, 1]],
  [[1, 1, 1, 2, 2, 3, 4, 5, 8, 13, 21, 55, 144]],
  [[0, 0, 0, 1, 1, 2, 3, 5, 10, 20, 50, 100, 400]],
  [[0, 1, 10, 100, 0, 1, 10, 100]],
  [[1, 1.5, 2, 2.5, 3, 3, 4]],
  [[-0.3, 0.2, 1.7, 2.4, 4.9]],
])('%j is a true scale', (labels) => expect(findOutliers(labels)).toEqual([]));

test('long tails are seldom asked about', () => {
  const random = seeded(1);
  const normal = () => range(3).reduce((sum) => sum + around(random, 1), 0);
  const sets = range(200).map(() => range(60).map(() => Math.ceil(10 * Math.exp(1.2 * normal()))));
  expect(sets.filter((labels) => findOutliers(labels).length > 0).length).toBeLessThan(6);
});

test('known levels are never strays, and make the one new label a stray', () => {
  expect(findOutliers([-1, 1, 2, 3, 4], [-1, 1, 2, 3, 4])).toEqual([]);
  expect(findOutliers([384], range(70))).toEqual([384]);
});

test('a stray number stays off the scale until it is said to be real', async () => {
  const labels = [...AGES, 384];
  const files = [
    ...pictures(...labels.map((_, i) => `a${i}.jpg`)),
    file('ages.csv', ['file,age', ...labels.map((label, i) => `a${i}.jpg,${label}`)].join('\n')),
  ];
  const asked = await readSamples(files);
  const [left, real] = await Promise.all(
    asked.questions[0].choices.map((choice) => readSamples(files, withChoice({}, choice))),
  );
  expect(asked.questions[0].message).toMatch(/"384" does not fit the others \(21 to 61\)/);
  expect([asked, left, real].map(({ samples }) => samples.length)).toEqual([10, 10, 11]);
  expect([asked.scale.levels.at(-1).label, left.problems, real.problems]).toEqual(['61', [], []]);
  expect((await readSamples(files, { ignore: ['999'] })).notes).toEqual([expect.stringContaining('"384"')]);
});
