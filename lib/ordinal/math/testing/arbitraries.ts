import fc from 'fast-check';

export const real = (min: number, max: number) => fc.double({ min, max, noNaN: true });

/** Any valid cost matrix: zero at the truth, and never falling away from it. */
export const validCosts = (levelCount: number) =>
  fc
    .array(fc.array(fc.integer({ min: 0, max: 5 }), { minLength: levelCount, maxLength: levelCount }), {
      minLength: levelCount,
      maxLength: levelCount,
    })
    .map((steps) =>
      steps.map((row, truth) =>
        row.map((_, answer) =>
          (answer > truth ? row.slice(truth + 1, answer + 1) : row.slice(answer, truth)).reduce((a, b) => a + b, 0),
        ),
      ),
    );

export const anyCosts = fc.integer({ min: 2, max: 7 }).chain(validCosts);

export const increasing = fc
  .tuple(real(-20, 20), fc.array(real(0.01, 10), { maxLength: 12 }))
  .map(([first, gaps]) => gaps.reduce((all, gap) => [...all, all[all.length - 1] + gap], [first]));
