import { expect, test } from 'vitest';
import { BLOCKS, FEATURE_COUNT } from '../models/mobilenet-v2';
import { dot, mean, range, sum } from '../math/numbers';
import { seeded } from '../math/random';
import { heatOf } from './heat-map';

test("the cells add up to the score less the average picture's, whatever the maps' sizes", () => {
  const random = seeded(1);
  const numbers = (count: number) => new Float32Array(count).map(random);
  const maps = BLOCKS.map(({ hidden }, i) => ({
    width: 9 - (i >> 1),
    height: 3,
    values: numbers((9 - (i >> 1)) * 3 * hidden),
  }));
  const features = maps.flatMap(({ values }, i) =>
    range(BLOCKS[i].hidden).map((c) => mean(values.filter((_, at) => at % BLOCKS[i].hidden === c))),
  );
  const [kernel, average] = [numbers(FEATURE_COUNT), numbers(FEATURE_COUNT)];
  expect(sum(heatOf(maps, kernel, average, { width: 4, height: 5 }))).toBeCloseTo(
    dot(kernel, features) - dot(kernel, average),
    2,
  );
});
