import { expect, test } from 'vitest';
import { ordinalAlpha, pairsAmong, weightedKappa } from './agreement';

test('α is that of the worked example in Krippendorff, "Computing Krippendorff’s Alpha-Reliability" (2011)', () => {
  const observers = ['12332141 2...', '12332241 25.3', '.3332342 251.', '12332441 251.'].map((row) =>
    row.replace(' ', ''),
  );
  const units = [...observers[0]].map((_, unit) =>
    observers.flatMap((row) => (row[unit] === '.' ? [] : Number(row[unit]) - 1)),
  );
  expect(ordinalAlpha(units, 5)).toBeCloseTo(0.815, 3);
});

test('κ is that of the 85 xeromammograms in the Stata manual’s entry on kappa, with the weights w2', () => {
  const table = [
    [21, 12, 0, 0],
    [4, 17, 1, 0],
    [3, 9, 15, 2],
    [0, 0, 0, 1],
  ];
  const pictures = table.flatMap((row, a) => row.flatMap((count, b) => new Array(count).fill([[a, b]])));
  expect(weightedKappa(pictures, 4)).toBeCloseTo(0.6714, 4);
});

test('raters who only ever give one level have no figure, since chance would agree as well', () => {
  const pictures = [
    [1, 1],
    [1, 1, 1],
  ];
  expect([ordinalAlpha(pictures, 3), weightedKappa(pictures.map(pairsAmong), 3)]).toEqual([undefined, undefined]);
  expect([ordinalAlpha([], 3), weightedKappa([], 3)]).toEqual([undefined, undefined]);
});
