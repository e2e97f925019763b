import { expect, test } from 'vitest';
import { isSlow } from './speed';

/** A device whose large product takes `work`, and whose calls, in turn, are held up by `delays`, the last for good. */
function device(work: number, delays: number[]) {
  let calls = 0;
  return (rows: number) => (rows > 1 ? work : 0) + delays[Math.min(calls++, delays.length - 1)];
}

/** Its first calls run code that is not optimised yet. */
const processor = async () => device(10, [40, 25, 0]);

test.each([
  ['a GPU', 4, [2]],
  ['a GPU that compiles for seconds', 4, [5000, 2]],
  ['a GPU on a device that is busy for all rounds but the last', 4, [900, 1, 80, 1, 300, 1, 60, 1, 2]],
  ['a GPU whose every read-back waits for another page', 4, [120]],
  ['a GPU whose read-backs wait unevenly', 4, [70, 30, 90, 75, 65, 110, 140, 60, 85, 95]],
])('%s is not taken for software', async (_, work, delays) => {
  expect(await isSlow(device(work, delays), processor)).toBe(false);
});

test.each([
  ['software', 50, [1]],
  ['software on a device with busy moments', 50, [400, 90, 1, 1, 70, 1, 1, 200, 1]],
])('%s is found out', async (_, work, delays) => {
  expect(await isSlow(device(work, delays), processor)).toBe(true);
});

test('a slow GPU is kept if the processor is slow too, or cannot run', async () => {
  expect(await isSlow(device(50, [1]), async () => device(30, [0]))).toBe(false);
  expect(await isSlow(device(50, [1]), async () => undefined)).toBe(false);
});
