import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawnTrays, traysScale as scale } from '../../../../scripts/testing/drawn';
import { rung } from '../../../../scripts/testing/node-library';
import { fractionsOf, matchBoxes } from '../../math/boxes';
import { countText } from '../../text/answer-text';

const SIZE = { width: 240, height: 180 };
const samples = drawnTrays(15, 0);
const others = drawnTrays(8, 1);
const first = others.filter(({ name }) => name === others[0].name);
const [empty, otherEmpty] = drawnTrays(2, 2, 0);

let model, trained;
beforeAll(async () => {
  trained = await rung.train({ samples, scale, background: [empty], effort: 'quick', inputSize: 64 });
  model = await rung.loadModel(await trained.save());
}, 120_000);
afterAll(() => [model, trained].forEach((each) => each.dispose()));

test('a model that has learned from boxes finds and grades the objects of new pictures', async () => {
  const { finding, figures } = await rung.evaluateModel(model, others, { background: [otherEmpty] });
  expect(finding).toMatchObject({ pictures: 9 });
  expect(finding.f1).toBeGreaterThan(0.9);
  expect(figures.count).toBe(others.length);
  expect(figures.accuracy).toBeGreaterThan(0.9);
  expect(Object.keys(trained.details.found)).toHaveLength(model.report.finding.pictures);
});

test('objects come largest first, in pixels, and `predict` gives the largest', async () => {
  const found = await model.predictObjects(first[0].image);
  const matches = matchBoxes(
    found.map(({ box }) => fractionsOf(box, SIZE)),
    first.map(({ region }) => region),
  );
  expect(found.map(({ level }) => level)).toEqual(matches.map((match) => first[match].level));
  const areas = found.map(({ box }) => box.width * box.height);
  expect(areas).toEqual(areas.toSorted((a, b) => b - a));
  expect((await model.predict(first[0].image)).score).toBe(found[0].score);
  expect(countText(found, scale)).toMatch(new RegExp(`^${first.length} objects: \\d`));
});

test('a picture with no object gives none, and `predict` says so', async () => {
  expect(await model.predictObjects(otherEmpty.image)).toEqual([]);
  await expect(model.predict(otherEmpty.image)).rejects.toMatchObject({ code: 'no-object' });
});

test('a tracker keeps each object’s id, even over a frame in which it is hidden', async () => {
  const tracker = model.track();
  const frames = [];
  for (const { image } of [first[0], first[0], otherEmpty, first[0]])
    frames.push((await tracker.next(image)).map(({ id }) => id));
  expect(frames[0]).toHaveLength(first.length);
  expect(frames).toEqual([frames[0], frames[0], [], frames[0]]);
});

test('an adapted model still finds its objects', async () => {
  const adapted = await model.adapt({ samples: others });
  expect(await adapted.predictObjects(first[0].image)).toHaveLength(first.length);
  adapted.dispose();
});

test.each([
  [{ samples: [...samples, { ...samples[0], name: 'whole.png', region: undefined }] }, /whole.png has no box/],
  [{ samples: [{ ...samples[0], region: { x: 0.9, y: 0, width: 0.2, height: 1 } }, ...samples] }, /must lie inside/],
  [{ samples: samples.map((sample) => ({ ...sample, partial: true })) }, /needs a box on each/],
  [{ samples: [...Array(1001).fill(samples[0]), ...samples] }, /boxes in 0.png, and the limit is 1,000/],
  [{ samples, backbone: 'faces' }, /Leave out "backbone"/],
])('bad boxes are refused (%#)', async (options, message) => {
  await expect(rung.train({ scale, effort: 'quick', ...options })).rejects.toThrow(message);
});
