import { expect, test } from 'vitest';
import { parseLevel, RungError, valuesOf } from '../../ordinal/basics';
import { checkScale } from '../../ordinal/math/scale';
import { groupIntoBands } from './bands';
import { applyChange, invertChange } from './changes';
import { itemsOf } from './labels';
import {
  addLevel,
  mergeLevels,
  moveLevel,
  numbersProblem,
  removeLevel,
  renameLevel,
  reverseLevels,
  scaleOf,
  setLevelNumbers,
} from './levels';
import { placeScale } from './placement';
import { planRun } from './plan';
import { rate } from './ratings';
import { STARS, startScale } from './ready-scales';
import { subjectsFromPaths } from './subjects';
import { contentsWith, edited, idOf, labelsOf, levelNames, oneEach, projectOn } from './testing/contents';

const grouped = (contents, ...cuts: number[]) => edited(contents, (now) => groupIntoBands(now, cuts));
const merged = (contents, ...names: string[]) =>
  edited(contents, (now) =>
    mergeLevels(
      now,
      names.map((name) => idOf(now, name)),
    ),
  );
const labelled = (contents, id: number, name: string) =>
  edited(contents, (now) => rate(now, [id], { levelId: idOf(now, name) }));

test('every kind of change is undone by its inverse', () => {
  const before = projectOn(
    ['1', '2', '3', '4'],
    ...['1', '2', '3', '4'].map((said) => ({ said, name: `farm/${said}.jpg` })),
  );
  const changes = [
    rate(before, [0, 3], { levelId: '2' }),
    addLevel(before, '5'),
    renameLevel(before, '1', 'one'),
    moveLevel(before, '4', 0),
    reverseLevels(before),
    removeLevel(before, '2'),
    mergeLevels(before, ['2', '3']),
    groupIntoBands(before, [3]),
    subjectsFromPaths(itemsOf(before), { kind: 'folder', index: 0 }),
  ];
  for (const change of changes) {
    const after = applyChange(before, change);
    expect(after).not.toEqual(before);
    expect(applyChange(after, invertChange(before, change))).toEqual(before);
  }
});

test('bands can be merged and cut again, and no rating changes', () => {
  const ages = oneEach('1', '17', '18', '64', '90');
  const bands = grouped(ages, 65, 18);
  expect(labelsOf(bands)).toBe('1–17 (1), 1–17 (17), 18–64 (18), 18–64 (64), 65–90 (90)');
  const fewer = merged(bands, '18–64', '65–90');
  expect(fewer.project.levels[1]).toMatchObject({ min: 18, max: 90 });
  const again = grouped(fewer, 10);
  expect([labelsOf(again), again.items]).toEqual([
    '1–9 (1), 10–90 (17), 10–90 (18), 10–90 (64), 10–90 (90)',
    ages.items,
  ]);
  expect(() => checkScale(scaleOf(again.project))).not.toThrow();
  for (const cuts of [[], [NaN], [1], [91]]) expect(() => grouped(again, ...cuts)).toThrow('above 1 and up to 90');
});

test('ranges are grouped by their ends, open ends stay open, and a range can be cut out again', () => {
  const decades = grouped(oneEach('0-9', '10-19', '20-29', '30-39', '40+'), 20);
  expect(labelsOf(decades)).toBe('0–19, 0–19, 20+, 20+, 20+');
  expect(labelsOf(grouped(decades, 10, 30))).toBe('0–9, 10–29, 10–29, 30+, 30+');
  expect(labelsOf(grouped(oneEach('<10', '10-20', '20-30'), 10))).toBe('≤10, 10–30, 10–30');
  expect(levelNames(grouped(oneEach('-2', '-1', '0', '1'), 0))).toBe('-2 to -1, 0–1');
});

test('grouping says what stands in its way', () => {
  expect(() => grouped(oneEach('0-9', '10-19'), 15)).toThrow('“10-19” has 1 picture with no exact number');
  expect(() => grouped(projectOn(['1', '2', '3']), 2)).toThrow('no labelled pictures');
  expect(() => grouped(oneEach('1', '50', '9'), 5)).toThrow('they go 1, 50, 9');
});

test('numbers must all rise or all fall', () => {
  const problem = (...labels: string[]) => numbersProblem(projectOn(labels).project);
  for (const fine of ['9 5 1', '<5 5-9 10+', '1 some 0', '0% <5% 5-25%'])
    expect(problem(...fine.split(' '))).toBeUndefined();
  expect(problem('0', '1', '50', '9')).toContain('they go 1, 50, 9');
});

test('a level that is named by a number has that number, and so do its pictures, old and new', () => {
  const before = projectOn(['1', '2', '3'], '1@1.2', '2@2.2', '3@3.2');
  const after = edited(before, ...['10', '20 %', '30'].map((name, k) => (now) => renameLevel(now, `${k + 1}`, name)));
  expect(valuesOf(after.project, planRun(after).inputs)).toEqual([10, 20, 30]);
  expect(placeScale(after.project, { levels: [parseLevel('2')] }, false).place({ level: 0, value: 2 })).toEqual({
    levelId: '2',
  });
  expect(() => setLevelNumbers(after, '3', { value: 5 })).toThrow('Rename it');
});

test('a picture’s number survives a label that is changed and changed back, and never overrules a label', () => {
  const moved = labelled(grouped(oneEach('1', '12', '40', '90'), 18), 1, '18–90');
  expect(labelsOf(moved)).toBe('1–17 (1), 18–90, 18–90 (40), 18–90 (90)');
  expect(labelsOf(grouped(moved, 15))).toBe('1–14 (1), 15–90, 15–90 (40), 15–90 (90)');
  expect(labelsOf(labelled(moved, 1, '1–17'))).toContain('1–17 (12)');
});

test('a merge takes all ratings along, and a new level of an old name takes none back', () => {
  const after = merged(contentsWith('Ann=mid Bob=high', 'model=high', 'ranking=high'), 'mid', 'high');
  const later = edited(after, (now) => addLevel(now, 'high'));
  expect([labelsOf(later), itemsOf(later)[1].guess]).toEqual(['mid / high, -, mid / high', 1]);
});

test('the ratings of a removed level go, and do not return with its name', () => {
  const after = edited(
    contentsWith('mid', 'Ann=mid Bob=high'),
    (now) => removeLevel(now, 'mid'),
    (now) => addLevel(now, 'mid'),
  );
  expect(labelsOf(after)).toBe('-, high');
  expect(() => rate(after, [0], { levelId: 'mid' })).toThrow(RungError);
});

test('a ready scale keeps the labels that there are, or is refused', () => {
  const contents = contentsWith('low', '');
  expect(labelsOf(edited(contents, (now) => startScale(now, { levels: [{ label: 'none' }, { label: 'Low' }] })))).toBe(
    'Low, -',
  );
  expect(() => startScale(contents, { levels: STARS })).toThrow(/labelled “low”, which this scale lacks/);
});
