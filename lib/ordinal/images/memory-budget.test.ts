import { expect, test } from 'vitest';
import { withinMemoryBudget } from './memory-budget';

test('small pictures are open side by side, a large one alone, and a failure gives its room back', async () => {
  const open = new Set<number>();
  const together: number[][] = [];
  const megapixels = [48, 1, 2, 12, 20, 120];
  const outcomes = await Promise.allSettled(
    megapixels.map((size) =>
      withinMemoryBudget(size * 1e6, async () => {
        together.push([...open.add(size)]);
        await new Promise((done) => setTimeout(done));
        open.delete(size);
        if (size === 48) throw new Error('damaged');
      }),
    ),
  );
  expect(together).toEqual([[48], [1], [1, 2], [1, 2, 12], [20], [120]]);
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(5);
});
