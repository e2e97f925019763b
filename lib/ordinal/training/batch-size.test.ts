import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { MOBILENET_V2 } from '../models/mobilenet-v2';
import { inputShape } from './pictures';
import { largestBatch } from './batch-size';
import { fitsIn, layoutOf } from '../backends/webgl/layout';

const gpu = (limit: number) => ({ canHold: (shape: number[]) => fitsIn(layoutOf(shape, limit), limit) });
const ASPECTS = range(81).map((i) => 3 ** (i / 40 - 1));
const shapesOf = (sizes: number[]) => sizes.flatMap((size) => ASPECTS.map((aspect) => inputShape([aspect], size)));
const batches = (limit: number, sizes: number[], gigabytes: number) =>
  new Set(shapesOf(sizes).map((shape) => largestBatch(gpu(limit), MOBILENET_V2, shape, gigabytes)));
const EVERY_SIZE = range(33).map((i) => 64 + 8 * i);

test('every input size and aspect takes a full batch under a limit of 4,096, and nearly one under 2,048', () => {
  expect(batches(4096, EVERY_SIZE, 8)).toEqual(new Set([16]));
  expect(batches(2048, EVERY_SIZE, 8)).toEqual(new Set([16, 12]));
});

test('the default sizes take a full batch from 2 GB on', () => {
  expect(batches(4096, [128, 160], 2)).toEqual(new Set([16]));
});

test.each([
  [320, 4, 8],
  [320, 2, 4],
  [224, 4, 16],
  [224, 2, 8],
  [128, 1, 12],
  [320, 0.25, 1],
])('an input of %i pixels on a device of %d GB takes %i pictures', (side, gigabytes, pictures) => {
  expect(largestBatch(gpu(4096), MOBILENET_V2, { width: side, height: side }, gigabytes)).toBe(pictures);
});
