import { setTimeout as wait } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkJobs, inOrder, Pool } from './pool';

async function all<T>(items: AsyncIterable<T>) {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

test('results come in order, whichever task ends first', () =>
  fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.nat(50), async (scheduler, count) => {
      const items = Array.from({ length: count }, (_, i) => i);
      const results = all(inOrder(items, 1, (item) => scheduler.schedule(Promise.resolve(item))));
      expect(await scheduler.waitFor(results)).toEqual(items);
    }),
    { numRuns: 20 },
  ));

test('an endless source is read only a little ahead, and closed when the reader stops', async () => {
  let taken = 0;
  let closed = false;
  function* endless() {
    try {
      for (;;) yield taken++;
    } finally {
      closed = true;
    }
  }
  for await (const item of inOrder(endless(), 2, async (each) => each)) if (item === 100) break;
  await expect.poll(() => closed).toBe(true);
  expect(taken).toBeLessThan(140);
});

test('a result does not wait for the next item, and a failure comes in its turn', async () => {
  async function* stalling() {
    yield* [1, 2];
    await new Promise(() => undefined);
  }
  const results = inOrder(stalling(), 1, async (item) => (item === 2 ? Promise.reject(new Error('second')) : item));
  expect((await results.next()).value).toBe(1);
  await expect(results.next()).rejects.toThrow('second');
});

test.each([
  [4, ['first']],
  [40, ['first', 'opened']],
])('%i tasks go to %j, though one worker fails to open', async (count, expected) => {
  let opened = 0;
  const open = async () => (opened++ === 0 ? Promise.reject(new Error('no memory')) : 'opened');
  const pool = new Pool('first', { jobs: 3, tasksEach: 4, open });
  const used = await Promise.all(Array.from({ length: count }, () => pool.run((worker) => wait(0, worker))));
  expect([...new Set(used)]).toEqual(expected);
  expect(opened).toBe(expected.length === 1 ? 0 : 2);
});

test('a helper gets tasks, though those of the first worker never wait', async () => {
  const pool = new Pool('first', { jobs: 2, tasksEach: 4, open: () => wait(0, 'opened') });
  const used = await Promise.all(Array.from({ length: 40 }, () => pool.run(async (worker) => worker)));
  expect(used).toContain('opened');
});

test.each([0, 1.5, NaN, 257])('%d jobs are refused', (jobs) => {
  expect(() => checkJobs(jobs)).toThrow(`"jobs" is ${jobs}`);
});
