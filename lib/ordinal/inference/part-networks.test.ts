import { expect, test } from 'vitest';
import { dot, mean, range, sum } from '../math/numbers';
import { seeded } from '../math/random';
import { heatOf } from './part-networks';

test("the cells add up to the score less the average picture's, whatever the maps' sizes", () => {
  const random = seeded(1);
  const numbers = (count: number) => new Float32Array(count).map(random);
  const channels = range(17).map((i) => 4 + 8 * i);
  const maps = channels.map((count, i) => ({
    width: 9 - (i >> 1),
    height: 3,
    values: numbers((9 - (i >> 1)) * 3 * count),
  }));
  const features = maps.flatMap(({ values }, i) =>
    range(channels[i]).map((c) => mean(values.filter((_, at) => at % channels[i] === c))),
  );
  const kernel = numbers(features.length);
  const average = numbers(features.length);
  expect(sum(heatOf(maps, kernel, average, { width: 4, height: 5 }))).toBeCloseTo(
    dot(kernel, features) - dot(kernel, average),
    2,
  );
});
