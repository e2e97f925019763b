/** On labels that say nothing of the pictures, no figure may show skill. */
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { blots, scale } from '../../../../scripts/testing/blots';
import { rung } from '../../../../scripts/testing/node-library';
import { range } from '../../math/numbers';
import { seeded } from '../../math/random';
import { membersOf } from '../../math/splits';

const QUICK = { scale, effort: 'quick', inputSize: 64 } as const;

test('turned and mirrored copies are one scene, whatever their names', async () => {
  const samples = [];
  for (const photo of range(24)) {
    const original = await blots(2, photo).png().toBuffer();
    for (const turn of [0, 1 + (photo % 7), 1 + ((photo + 3) % 7)]) {
      const copy = sharp(
        await sharp(original)
          .rotate(90 * (turn % 4))
          .toBuffer(),
      ).flop(turn > 3);
      samples.push({ name: `${samples.length}.jpg`, level: photo % 3, image: await copy.jpeg().toBuffer() });
    }
  }
  const model = await rung.train({ ...QUICK, samples });
  const scenes = membersOf(model.details.scores.map(({ scene }, row) => scene ?? -1 - row));
  expect(scenes).toEqual(range(24).map((photo) => [3 * photo, 3 * photo + 1, 3 * photo + 2]));
  model.dispose();
});

test.each([
  ['random', (_: number, chance: number) => chance, [0.35, 0.62]],
  ['true', (level: number, chance: number) => level + chance / 100, [0.72, 1]],
])('levels cut from %s comparisons are judged on held-out ones', async (_, quality, [least, most]) => {
  const random = seeded(1);
  const pictures = await Promise.all(
    range(90).map(async (i) => ({
      name: `${i}`,
      quality: quality(i % 3, random()),
      image: await blots(i % 3, i)
        .png()
        .toBuffer(),
    })),
  );
  const comparisons = range(360).map((i) => {
    const pair = [pictures[i % 90], pictures[(i + 1 + Math.floor(89 * random())) % 90]];
    const [lower, higher] = pair.sort((a, b) => a.quality - b.quality).map(({ name }) => name);
    return { higher, lower };
  });
  const ranking = await rung.createRanking({ pictures, comparisons });
  const order = (await ranking.scores()).sort((a, b) => a.score - b.score);
  ranking.dispose();
  const samples = order.map(({ name }, place) => ({
    ...pictures[Number(name)],
    level: Math.floor(place / 30),
    trainOnly: true,
  }));
  const model = await rung.train({ ...QUICK, samples, comparisons });
  const { compared, notes } = model.report;
  expect(compared.count).toBeGreaterThan(100);
  expect(compared.agreement).toBeGreaterThan(least);
  expect(compared.agreement).toBeLessThanOrEqual(most);
  expect(notes.some(({ kind }) => kind === 'guess')).toBe(most < 1);
  expect(rung.summarize(model.report, scale)).toContain(`${Math.round(100 * compared.agreement)}%`);
  model.dispose();
});

test.each([0, 1])('four answers that are all off by %i leave wide intervals', (miss) => {
  const { confidence } = rung.evaluate(
    [0, 0, 1, 1].map((truth) => ({ truth, level: Math.abs(truth - miss), interval: { low: 0, high: 1 } })),
    2,
  );
  // Clopper and Pearson's interval for none of four ends at 0.602.
  const right = { low: expect.closeTo(0.398, 3), high: 1 };
  const wrong = { low: 0, high: expect.closeTo(0.602, 3) };
  expect([confidence.accuracy, confidence.mae]).toEqual(miss ? [wrong, right] : [right, wrong]);
});
