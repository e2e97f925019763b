import { expect, test } from 'vitest';
import { range } from '../../ordinal/math/numbers';
import { seeded } from '../../ordinal/math/random';
import { correction, givenLevel } from '../sorting/given';
import { applyChange } from './changes';
import { mergeLevels } from './levels';
import { planRun } from './plan';
import { agreementOf, ratingTable } from './raters';
import { drawNext, isPickedTurn, isTimeToLearn, waitingFor } from './rating-queue';
import { claimLabels, labelByHand, rate, UNNAMED } from './ratings';
import { STARS, startScale } from './ready-scales';
import { contentsWith, places } from './testing/contents';

const [BARE] = contentsWith({}).pictures;
const after = (picture, ...given: string[]) =>
  given.reduce((now, text) => {
    const [rater, levelId] = text.split('=');
    return { ...now, ...rate(now, { rater, levelId }, false, places) };
  }, picture);
const by = (...given: string[]) => ({ ratings: after(BARE, ...given).ratings, levelId: after(BARE, ...given).levelId });

test('the label is the median of the raters, until someone settles it', () => {
  expect(after(BARE, 'a=low', 'b=high').levelId).toBe('mid');
  expect([after(BARE, 'a=low', 'b=mid').levelId, after(BARE, 'a=mid', 'b=low').levelId]).toEqual(['mid', 'mid']);
  expect(after(BARE, 'a=low', 'b=high', 'c=high').levelId).toBe('high');
  expect(after(BARE, 'a=low', 'a=mid')).toMatchObject({ levelId: 'mid', ratings: [{ rater: 'a', levelId: 'mid' }] });
  const disputed = after(BARE, 'a=low', 'b=high');
  const settled = after({ ...disputed, ...labelByHand(disputed, 'low') }, 'c=high', 'd=high');
  expect([settled.levelId, settled.ratings.length]).toEqual(['low', 4]);
});

test('a named rater loses no label that had no name, and can claim those', () => {
  const contents = contentsWith({ levelId: 'low' }, by('a=mid'));
  expect(after(contents.pictures[0], 'b=high').ratings).toEqual([
    { rater: UNNAMED, levelId: 'low' },
    { rater: 'b', levelId: 'high' },
  ]);
  const claimed = applyChange(contents, claimLabels(contents.pictures, 'b', places));
  expect(ratingTable(claimed).rows).toEqual([
    ['0.jpg', 'low', 'b'],
    ['1.jpg', 'mid', 'a'],
  ]);
});

test('a guess never trains, and a picked, ranked or corrected picture trains without counting', () => {
  const contents = contentsWith(
    { levelId: 'low' },
    { guessId: 'mid' },
    { levelId: 'mid', picked: true },
    { levelId: 'high', rankedAs: 'high', rank: 3 },
    { guessId: 'low' },
  );
  const corrected = applyChange(contents, correction(contents, 4, { id: 'high', label: 'high' }));
  expect(planRun(corrected).samples.map(({ pictureId, trainOnly }) => [pictureId, trainOnly])).toEqual([
    [0, undefined],
    [2, true],
    [3, true],
    [4, true],
  ]);
  expect(corrected.pictures.map((picture) => givenLevel(picture, places, ['high', 'mid', 'low']))).toEqual([
    { level: 2, by: 'person' },
    { level: 1, by: 'guess' },
    { level: 1, by: 'person' },
    { level: 0, by: 'ranking', rank: 3 },
    { level: 0, by: 'person' },
  ]);
  expect(() => correction(contents, 4, { id: 'gone', label: 'top' })).toThrow(/no longer has the level “top”/);
});

test('merging levels takes the ratings, the guesses and the ranking’s labels along', () => {
  const contents = contentsWith(by('a=mid', 'b=high'), { guessId: 'high' }, { levelId: 'high', rankedAs: 'high' });
  expect(applyChange(contents, mergeLevels(contents, 1)).pictures).toMatchObject([
    { ratings: [{ levelId: 'mid' }, { levelId: 'mid' }] },
    { guessId: 'mid' },
    { levelId: 'mid', rankedAs: 'mid' },
  ]);
});

test('a second rater first gets what others have rated, and every third turn is drawn by chance', () => {
  const { pictures } = contentsWith({}, by('a=low'), {}, { guessId: 'low' });
  const [forA, forB] = ['a', 'b'].map((rater) => waitingFor(rater, pictures, places));
  expect([forA, forB].map((some) => some.map(({ id }) => id))).toEqual([
    [0, 2],
    [0, 1, 2],
  ]);
  const draws = (waiting) =>
    range(6).map((turn) => drawNext(waiting, { order: 'picked', turn, places }, seeded(turn))?.id);
  expect(draws(forB)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(draws(forA).map((id) => id !== undefined)).toEqual([true, false, false, true, false, false]);
  expect([29, 30, 31, 32].map(isPickedTurn)).toEqual([true, false, false, false]);
});

test('a ready scale keeps the labels that there are, or is refused', () => {
  const contents = contentsWith({ levelId: 'low' }, {});
  const { project } = applyChange(contents, startScale(contents, [{ label: 'none' }, { label: 'Low' }]));
  expect(project.levels[1]).toEqual({ id: 'low', label: 'Low' });
  expect(() => startScale(contents, STARS)).toThrow(/labelled “low”, which this scale lacks/);
});

test('the first run waits for 15 labels of two levels', () => {
  const ready = (count, levelOf) =>
    isTimeToLearn(contentsWith(...range(count).map((i) => ({ levelId: levelOf(i) }))), undefined, false);
  const mixed = (i) => (i % 2 ? 'low' : 'high');
  expect([ready(14, mixed), ready(15, mixed), ready(15, () => 'low')]).toEqual([false, true, false]);
});

test('only pictures with two ratings count in the agreement, and the widest dispute comes first', () => {
  const contents = contentsWith(
    by('a=low', 'b=mid'),
    by('a=low', 'b=high'),
    by('a=high', 'b=high'),
    { ...by('a=mid', 'b=high'), settled: true },
    by('a=low'),
  );
  const { count, kappa, disputed, settled, raters } = agreementOf(contents);
  expect([count, disputed.map(({ picture }) => picture.id), settled]).toEqual([4, [1, 0], 1]);
  // The mean squared gap is 6/4. By chance it would be the two variances, 11/16 and 3/16, plus the squared gap
  // between the means, 1.
  expect([kappa, raters[0].withOthers, raters[1].withOthers]).toEqual(
    new Array(3).fill(expect.closeTo(1 - 6 / 4 / (30 / 16))),
  );
  expect(raters).toMatchObject([
    { rater: 'a', rated: 5, shared: 4 },
    { rater: 'b', rated: 4, shared: 4 },
  ]);
});
