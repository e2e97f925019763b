import { expect, test } from 'vitest';
import { metricOf, setMetric } from './costs';
import { addLevel, mergeLevels, removeLevel, reverseLevels } from './levels';
import { planRun } from './plan';
import { contentsWith, edited } from './testing/contents';

const costs = [
  [0, 1, 2],
  [5, 0, 1],
  [9, 4, 0],
];
const contents = edited(contentsWith(), (now) => setMetric(now, { costs }));

test('costs follow their levels', () => {
  expect(planRun(edited(contents, reverseLevels)).settings.metric).toEqual({
    costs: costs.map((row) => row.toReversed()).reverse(),
  });
  const fewer = edited(contents, (now) => removeLevel(now, 'mid'));
  expect(metricOf(fewer.project).costs.join(' ')).toBe('0,2 9,0');
  expect(metricOf(edited(contents, (now) => mergeLevels(now, ['mid', 'high'])).project).costs.join(' ')).toBe(
    '0,1 5,0',
  );
  expect(metricOf(edited(fewer, (now) => addLevel(now, 'fatal')).project)).toBeUndefined();
});
