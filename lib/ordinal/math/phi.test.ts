import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addPhiGradient, MAX_SLOPE, phi, phiLayer, phiSlope, thresholdsFromWidths, widthGradient } from './phi';
import { levelOf, naturalThresholds } from './scale';
import { increasing, real } from './testing/arbitraries';

test("the paper's example, with slope 1 at both ends", () => {
  expect([-3, -1, 0.25, 1.5, 10, 12].map((score) => phi([-1, 1.5, 10], score))).toEqual([-1.5, 0.5, 1, 1.5, 2.5, 4.5]);
});

test('rounding φ(s) is thresholding s, on a threshold and just under it too', () => {
  fc.assert(
    fc.property(increasing, real(-40, 150), (thresholds, free) => {
      const under = thresholds.map((value) => value - Math.max(1e-300, Math.abs(value) * Number.EPSILON));
      for (const score of [free, ...thresholds, ...under]) {
        expect(levelOf(phi(thresholds, score), thresholds.length + 1)).toBe(
          thresholds.filter((value) => score >= value).length,
        );
      }
    }),
  );
});

test('φ is a ReLU network with one unit a level', () => {
  fc.assert(
    fc.property(increasing, real(-40, 150), (thresholds, score) => {
      const { inputs, offsets, outputs, bias } = phiLayer(thresholds);
      expect(outputs).toHaveLength(thresholds.length + 1);
      const value = outputs.reduce(
        (sum, weight, j) => sum + weight * Math.max(0, inputs[j] * score + offsets[j]),
        bias,
      );
      expect(value).toBeCloseTo(phi(thresholds, score), 7);
    }),
  );
});

test('φ starts as the identity, and its slopes stay within bounds whatever it learns', () => {
  expect(thresholdsFromWidths([0, 0, 0])).toEqual(naturalThresholds(5));
  fc.assert(
    fc.property(fc.array(real(-1e3, 1e3), { minLength: 1 }), (widths) => {
      const thresholds = thresholdsFromWidths(widths);
      widths.forEach((_, k) =>
        expect(Math.abs(Math.log(phiSlope(thresholds, k + 1)))).toBeLessThan(Math.log(MAX_SLOPE) + 1e-9),
      );
    }),
  );
});

test('the gradient by its parameters agrees with finite differences', () => {
  const widths = [0.3, -0.5, 0.1, 0.6];
  for (const score of [-1, 0.9, 1.8, 2.4, 4.1, 7]) {
    const thresholds = thresholdsFromWidths(widths);
    const byThreshold = thresholds.map(() => 0);
    addPhiGradient(thresholds, score, 1, byThreshold);
    widthGradient(thresholds, byThreshold).forEach((value, k) => {
      const [up, down] = [1e-6, -1e-6].map((step) =>
        phi(thresholdsFromWidths(widths.with(k, widths[k] + step)), score),
      );
      expect(value).toBeCloseTo((up - down) / 2e-6, 6);
    });
  }
});
