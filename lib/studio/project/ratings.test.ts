import { expect, test } from 'vitest';
import { combine, range, seeded } from '../../ordinal/basics';
import { givenLevel } from '../sorting/order';
import { ratingTable } from './label-table';
import { itemsOf } from './labels';
import { planRun } from './plan';
import { agreementOf } from './raters';
import { drawNext, isPickedTurn, isTimeToLearn, waitingFor } from './rating-queue';
import { acceptGuess, claimRatings, rate } from './ratings';
import { contentsWith, edited, labelsOf, projectOn } from './testing/contents';

/** Each text is a rater's name, `=` and a level. With no name it is a label by hand. */
function rated(contents, ...given: string[]) {
  const edits = given
    .map((text) => text.split('='))
    .map(
      ([rater, levelId]) =>
        (now) =>
          rate(now, [0], { levelId: levelId || undefined }, rater),
    );
  return edited(contents, ...edits);
}
const labelAfter = (...given: string[]) => labelsOf(rated(contentsWith(''), ...given));

test('the label is the median of the raters, until someone settles it', () => {
  expect(labelAfter('a=low', 'b=high')).toBe('mid');
  expect([labelAfter('a=low', 'b=mid'), labelAfter('a=mid', 'b=low')]).toEqual(['mid', 'mid']);
  expect([labelAfter('a=low', 'b=high', 'c=high'), labelAfter('a=high', 'a=low')]).toEqual(['high', 'low']);
  const settled = rated(contentsWith(''), 'a=low', 'b=high', '=low', 'c=high', 'd=high');
  expect([labelsOf(settled), itemsOf(settled)[0].votes.length]).toEqual(['low', 4]);
});

test('the median is that of a table with the same ratings', () => {
  const contents = projectOn(['0', '10', '20', '100'], 'a=0 b=100');
  const [read] = combine(
    [
      { level: 0, value: 0 },
      { level: 3, value: 100 },
    ],
    contents.project,
  );
  expect(itemsOf(contents)[0].label).toMatchObject(read);
});

test('taking a label away keeps the raters’ own, and holds until the next of them', () => {
  expect([labelAfter('a=low', '='), labelAfter('a=low', '=', 'b=high'), labelAfter('=low', '=')]).toEqual([
    '-',
    'mid',
    '-',
  ]);
});

test('a named rater loses no label that had no name, and can claim those', () => {
  const contents = contentsWith('low', 'a=mid');
  expect(ratingTable(rated(contents, 'b=high')).rows.join(' ')).toBe('0.jpg,low,No name 0.jpg,high,b 1.jpg,mid,a');
  expect(ratingTable(edited(contents, (now) => claimRatings(now, 'b'))).rows.join(' ')).toBe('0.jpg,low,b 1.jpg,mid,a');
});

test('a guess never trains, and a picked, ranked or corrected picture trains without counting', () => {
  const contents = edited(
    contentsWith('low', 'model=mid', 'ranking=high', 'model=low', { said: 'low', removed: true }),
    (now) => rate(now, [0, 3], { levelId: 'high', picked: true }),
  );
  expect(planRun(contents).inputs.map(({ id, trainOnly }) => `${id} ${trainOnly}`)).toEqual([
    '0 undefined',
    '2 true',
    '3 true',
  ]);
  expect(
    itemsOf(contents).map((item) => givenLevel(item, contents.project, { levelIds: ['high', 'mid', 'low'] })),
  ).toEqual([
    { level: 0, by: 'person' },
    { level: 1, by: 'guess' },
    { level: 0, by: 'ranking' },
    { level: 0, by: 'person' },
  ]);
});

test('each rater has a queue, which starts with what others have rated, and every third turn is drawn by chance', () => {
  const items = itemsOf(edited(contentsWith('', 'a=low', '', ''), (now) => acceptGuess(now, 3, 'low', 'a')));
  const forA = waitingFor('a', items);
  const forB = waitingFor('b', items);
  expect([forA, forB].map((some) => some.map(({ id }) => id).join())).toEqual(['0,2', '0,1,2,3']);
  const draws = (waiting) => range(6).map((turn) => drawNext(waiting, { order: 'picked', turn }, seeded(turn))?.id);
  expect(draws(forB)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(draws(forA).map((id) => id !== undefined)).toEqual([true, false, false, true, false, false]);
  expect([29, 30, 31, 32].map(isPickedTurn)).toEqual([true, false, false, false]);
});

test('the first run waits for 15 labels of two levels', () => {
  const ready = (count, levelOf) => isTimeToLearn(contentsWith(...range(count).map(levelOf)), undefined, false);
  const mixed = (i) => (i % 2 ? 'low' : 'high');
  expect([ready(14, mixed), ready(15, mixed), ready(15, () => 'low')]).toEqual([false, true, false]);
});

test('only pictures with two ratings count in the agreement, and the widest dispute comes first', () => {
  const contents = contentsWith(
    'a=low b=mid',
    'a=low b=high',
    'a=high b=high',
    'a=mid b=high settlement=high',
    'a=low',
  );
  const { count, kappa, disputed, settled, raters } = agreementOf(contents);
  expect([count, disputed.map(({ id }) => id), settled.length]).toEqual([4, [1, 0], 1]);
  // The mean squared gap is 6/4. By chance it would be the two variances, 11/16 and 3/16, plus the squared gap
  // between the means, 1.
  expect([kappa, raters[0].withOthers(), raters[1].withOthers()].map(({ value }) => value)).toEqual(
    new Array(3).fill(expect.closeTo(1 - 6 / 4 / (30 / 16))),
  );
  expect(raters).toMatchObject([
    { rater: 'a', rated: 5, shared: 4 },
    { rater: 'b', rated: 4, shared: 4 },
  ]);
});
