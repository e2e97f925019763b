/** On the built library under Node. */
import { expect, test } from 'vitest';
import { blotSamples } from '../../../scripts/testing/blots';
import { rung } from '../../../scripts/testing/node-library';
import { mean, range } from '../math/numbers';

const pictures = await blotSamples(30);

test('a few comparisons rank the pictures that were never shown', async () => {
  const comparisons = range(6).map((i) => ({ higher: `${3 * i + 2}.png`, lower: `${3 * i}.png` }));
  const ranking = await rung.createRanking({ pictures, comparisons: comparisons.slice(0, 3) });
  await expect(ranking.add(comparisons[3], { higher: 'x.png', lower: '0.png' })).rejects.toThrow(/names x.png/);
  await expect(ranking.add({ higher: '0.png', lower: '0.png' })).rejects.toThrow(/with itself/);
  const before = await ranking.scores();
  await ranking.add(...comparisons.slice(3));
  const scores = await ranking.scores();
  expect(scores.map(({ name }) => name)).toEqual(pictures.map(({ name }) => name));
  const unseen = (level: number) => scores.filter((_, i) => i >= 18 && i % 3 === level).map(({ score }) => score);
  expect(Math.min(...unseen(2))).toBeGreaterThan(Math.max(...unseen(0)));
  // Pictures start with different spreads, so each is held against its own.
  const left = scores.map(({ spread }, i) => spread / before[i].spread);
  expect(mean(left.filter((_, i) => i >= 9 && i < 18 && i % 3 !== 1))).toBeLessThan(Math.min(1, mean(left.slice(18))));
  const shown = comparisons.flatMap(({ higher, lower }) => [higher, lower]);
  expect((await ranking.nextPair()).filter((name) => !shown.includes(name))).toHaveLength(2);
  ranking.dispose();
  await expect(ranking.scores()).rejects.toThrow(/disposed/);
}, 120_000);

test('bad input is refused by name', async () => {
  const create = (options) => rung.createRanking({ pictures: pictures.slice(0, 2), ...options });
  await expect(create({ pictures: [pictures[0]] })).rejects.toThrow(/two or more/);
  await expect(create({ pictures: [pictures[0], pictures[0]] })).rejects.toThrow(/Two pictures are named 0.png/);
  await expect(create({ pictures: [pictures[0], { name: 'torn.jpg', image: new Blob(['x']) }] })).rejects.toMatchObject(
    { code: 'bad-input', message: expect.stringMatching(/^torn.jpg/) },
  );
  await expect(create({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
}, 120_000);
