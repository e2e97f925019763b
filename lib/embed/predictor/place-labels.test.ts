import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeLabels } from './place-labels';

const STAGE = { width: 300, height: 200 };
const label = { width: 26, height: 18 };

test('five faces side by side on a phone each get a label', () => {
  const faces = [0, 1, 2, 3, 4].map((i) => ({ box: { x: 15 * i, y: 90, width: 14, height: 14 }, label }));
  expect(placeLabels(faces, STAGE)).not.toContain(undefined);
});

test('labels stay whole on the stage, and none covers another', () => {
  const box = fc.record({
    x: fc.integer({ min: -20, max: 290 }),
    y: fc.integer({ min: -20, max: 190 }),
    width: fc.integer({ min: 8, max: 80 }),
    height: fc.integer({ min: 8, max: 80 }),
  });
  fc.assert(
    fc.property(fc.array(box, { minLength: 1, maxLength: 40 }), (boxes) => {
      const places = placeLabels(
        boxes.map((each) => ({ box: each, label })),
        STAGE,
      ).filter(Boolean);
      expect(places.length).toBeGreaterThan(0);
      for (const [i, { x, y }] of places.entries()) {
        expect(x >= 0 && y >= 0 && x + 26 <= 300 && y + 18 <= 200).toBe(true);
        expect(places.slice(0, i).some((other) => Math.abs(other.x - x) < 26 && Math.abs(other.y - y) < 18)).toBe(
          false,
        );
      }
    }),
    { seed: 1 },
  );
});
