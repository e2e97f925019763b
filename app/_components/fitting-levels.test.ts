import { expect, test } from 'vitest';
import { fittingLevels } from './fitting-levels';

const levels = ['33', '31', '13', '3', '−3', '20–29', 'Ripe'].map((label) => ({ label }));

test.each([
  ['33', ['33']],
  ['3', ['3', '33', '31']],
  ['-3', ['−3']],
  ['20-', ['20–29']],
  [' ri', ['Ripe']],
  ['4', []],
  ['', levels.map(({ label }) => label)],
])('typing "%s" offers %j', (typed, offered) => {
  expect(fittingLevels(levels, typed).map(({ label }) => label)).toEqual(offered);
});
