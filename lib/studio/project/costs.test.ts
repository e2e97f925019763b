import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from './types';
import { applyChange, invertChange } from './changes';
import { keepingCosts, metricOf, setMetric } from './costs';
import { addLevel, removeLevel, renameLevel, reverseLevels } from './levels';
import { hasScaleOf, planRun } from './plan';

const costs = [
  [0, 1, 2],
  [5, 0, 1],
  [9, 4, 0],
];
const levels = ['mild', 'fair', 'severe'].map((id) => ({ id, label: id }));
const plain = { project: { id: 'p', name: 'P', levels, settings: DEFAULT_SETTINGS }, pictures: [] };
const apply = (contents, change) => applyChange(contents, keepingCosts(change));

test.each([
  ['just set', apply(plain, setMetric({ costs }))],
  [
    'stored with no ids',
    { ...plain, project: { ...plain.project, settings: { ...DEFAULT_SETTINGS, metric: { costs } } } },
  ],
])('costs that are %s follow their levels', (_, contents) => {
  const reversed = apply(contents, reverseLevels());
  expect(planRun(reversed).settings.metric).toEqual({ costs: costs.map((row) => row.toReversed()).reverse() });
  expect(metricOf(apply(reversed, invertChange(contents, reverseLevels())).project)).toEqual({ costs });

  const fewer = apply(contents, removeLevel(contents, 'fair'));
  expect(metricOf(fewer.project)).toEqual({
    costs: [
      [0, 2],
      [9, 0],
    ],
  });
  expect(metricOf(apply(fewer, addLevel(fewer.project, 'fatal')).project)).toBeUndefined();
});

test('a run knows whether the scale is still its own', () => {
  const run = planRun(plain);
  const changes = [{}, reverseLevels(), renameLevel(plain, 'fair', 'so-so'), { project: () => ({ unit: 'mm' }) }];
  expect(changes.map((change) => hasScaleOf(apply(plain, change).project, run))).toEqual([true, false, false, false]);
});
