import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSamples } from '../read-samples';
import { photo } from '../testing/boxes';
import type { BoxSet } from '../types';
import { exportBoxes } from './export-boxes';

const PHOTOS = [await photo(), await photo(6)];
const LABELS = ['ripe', 'unripe', 'no', '1.0', 'a: "b", #c', 'зелёный'];
const NAMES = [
  'a.jpg',
  'A.jpeg',
  'test/a.jpg',
  'a-2.jpg',
  'b',
  'my photo #1.JPG',
  'classes.jpg',
  'train.jpg',
  '007.jpg',
  '7.jpg',
];

const side = fc
  .tuple(fc.integer({ min: 0, max: 96 }), fc.integer({ min: 1, max: 97 }))
  .map(([start, length]) => [start / 97, Math.min(length, 97 - start) / 97]);
const box = fc.tuple(fc.nat(), side, side);
const picture = fc.record({
  split: fc.constantFrom(undefined, 'train' as const, 'validation' as const, 'test' as const),
  bytes: fc.constantFrom(...PHOTOS),
  boxes: fc.array(box, { maxLength: 3 }),
});

const sets = fc
  .tuple(
    fc.shuffledSubarray(LABELS, { minLength: 2 }),
    fc.shuffledSubarray(NAMES),
    fc.array(picture, { minLength: 1, maxLength: 6 }),
  )
  .map(([labels, names, pictures]): BoxSet => {
    // Bytes after a JPEG's end make each picture one of its own size.
    const all = pictures.map(({ bytes, ...rest }, i) => ({
      ...rest,
      name: names[i] ?? `${i}.jpg`,
      image: new Blob([bytes, new Uint8Array(i)]),
    }));
    return {
      scale: { levels: labels.map((label) => ({ label })) },
      samples: all.flatMap(({ boxes, ...own }) =>
        boxes.map(([level, [x, width], [y, height]]) => ({
          ...own,
          level: level % labels.length,
          region: { x, y, width, height },
        })),
      ),
      background: all.filter(({ boxes }) => boxes.length === 0),
    };
  })
  .filter(({ samples }) => samples.length > 0);

function facts({ samples, scale, background = [] }: BoxSet) {
  const rounded = (region = {}) => Object.values<number>(region).map((number) => Math.round(number * 1e9));
  return {
    levels: scale.levels.map(({ label }) => label),
    boxes: samples.map(({ image, split, level, region }) => [image.size, split, level, rounded(region)].join()).sort(),
    background: background.map(({ image, split }) => [image.size, split].join()).sort(),
  };
}

test.each(['coco', 'yolo'] as const)(
  '%s reads back with the same boxes, order, splits and background',
  async (format) => {
    const property = fc.asyncProperty(sets, async (set) => {
      const result = await readSamples([new File([await exportBoxes(set, format)], 'set.zip')]);
      expect([result.problems, result.unlabelled]).toEqual([[], []]);
      expect(facts(result)).toEqual(facts(set));
    });
    await fc.assert(property, { seed: 28, numRuns: 60 });
  },
);

test('a sample with no region is refused', async () => {
  const set = { samples: [{ name: 'a.jpg', image: new Blob(), level: 0 }], scale: { levels: [{ label: 'ripe' }] } };
  await expect(exportBoxes(set, 'yolo')).rejects.toMatchObject({ code: 'bad-input' });
});
