import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { planSplits } from './plan';

const samples = (count: number, describe: (i: number) => object) =>
  range(count).map((i) => ({ hash: `${i}`, level: i % 3, ...describe(i) }));

test('cross-validation judges every picture once, by a head that saw nothing of its subject', () => {
  const { method, splits } = planSplits(
    samples(60, (i) => ({ subject: `${i >> 2}` })),
    0,
  );
  expect(method).toBe('cross-validation');
  expect(splits.flatMap(({ validation }) => validation).sort((a, b) => a - b)).toEqual(range(60));
  for (const { fit, validation } of splits)
    expect(fit.filter((row) => validation.some((other) => other >> 2 === row >> 2))).toEqual([]);
});

test('a few subjects that each show every level can be kept apart, and one burst a level cannot', () => {
  expect(
    planSplits(
      samples(27, (i) => ({ subject: `${Math.floor(i / 9)}` })),
      0,
    ).method,
  ).toBe('cross-validation');
  expect(
    planSplits(
      samples(27, (i) => ({ subject: `${i % 3}` })),
      0,
    ).method,
  ).toBe('optimistic');
  expect(
    planSplits(
      samples(27, () => ({ subject: 'one' })),
      0,
    ).method,
  ).toBe('optimistic');
  expect(
    planSplits(
      samples(20, (i) => ({ level: i })),
      0,
    ).method,
  ).toBe('cross-validation');
});

test('given splits are kept, except for pictures whose subject or bytes are also trained on', () => {
  const split = (i: number) => (i < 6 ? 'train' : i < 9 ? 'validation' : 'test');
  const plan = planSplits(
    samples(12, (i) => ({ split: split(i), subject: `${i === 6 ? 0 : i}`, ...(i === 9 && { hash: '1' }) })),
    0,
  );
  expect(plan).toMatchObject({
    method: 'hold-out',
    splits: [{ fit: range(7), validation: [7, 8] }],
    final: range(7),
    test: [10, 11],
  });
});

test('a test picture whose subject is in the validation split judges nothing', () => {
  const split = (i: number) => (i < 6 ? 'train' : i < 9 ? 'validation' : 'test');
  expect(
    planSplits(
      samples(12, (i) => ({ split: split(i), subject: `${i === 10 ? 7 : i}` })),
      0,
    ).test,
  ).toEqual([9, 11]);
});

test('beside a validation split, each training picture is scored by a fold that saw nothing of its subject', () => {
  const { others } = planSplits(
    samples(60, (i) => ({ split: i < 40 ? 'train' : 'validation', subject: `${i >> 2}` })),
    0,
  );
  expect(others.flatMap(({ validation }) => validation).sort((a, b) => a - b)).toEqual(range(40));
  for (const { fit, validation } of others)
    expect(fit.filter((row) => row >= 40 || validation.includes(row & ~3))).toEqual([]);
});

test('scenes stay on one side of every split, as subjects do', () => {
  const scenes = (describe: (i: number) => object = () => ({})) =>
    samples(60, (i) => ({ scene: i % 15, ...describe(i) }));
  const { method, splits } = planSplits(scenes(), 0);
  expect(method).toBe('cross-validation');
  for (const { fit, validation } of splits) expect(fit.filter((row) => validation.includes(row % 15))).toEqual([]);
  // A random split of the frames has nothing new to judge with.
  const given = planSplits(
    scenes((i) => ({ split: i < 45 ? 'train' : i < 55 ? 'validation' : 'test' })),
    0,
  );
  expect(given).toMatchObject({ method: 'cross-validation', final: range(55), test: [] });
});

test('too few scenes are optimistic, with a validation split too, and many need not share their levels', () => {
  const methodOf = (describe) => planSplits(samples(60, describe), 0).method;
  expect(methodOf((i) => ({ scene: i % 3 }))).toBe('optimistic');
  expect(methodOf((i) => ({ scene: i % 3, split: i < 45 ? 'train' : 'validation' }))).toBe('optimistic');
  expect(methodOf((i) => ({ scene: i % 20, level: i % 20 }))).toBe('cross-validation');
});

test('a picture that only trains counts in no figure, unless hardly any other does', () => {
  const mixed = planSplits(
    samples(30, (i) => ({ trainOnly: i >= 10 })),
    0,
  );
  expect([...mixed.trainOnly].sort((a, b) => a - b)).toEqual(range(30).slice(10));
  expect([mixed.final.length, mixed.lacksValidation]).toEqual([30, undefined]);
  const ranked = planSplits(
    samples(30, (i) => ({ trainOnly: i >= 4 })),
    0,
  );
  expect([ranked.trainOnly, ranked.lacksValidation]).toEqual([undefined, true]);
});
