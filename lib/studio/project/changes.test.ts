import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, type Contents } from './types';
import { checkScale } from '../../ordinal/math/scale';
import type { Level } from '../../ordinal/math/types';
import { groupIntoBands } from './bands';
import { applyChange, invertChange, setOnPictures, type Change } from './changes';
import {
  addLevel,
  mergeLevels,
  moveLevel,
  numbersOf,
  removeLevel,
  renameLevel,
  reverseLevels,
  scaleOf,
} from './levels';
import { placeScale } from './placement';
import { planRun } from './plan';
import { pathParts, subjectsFromPaths } from './subjects';

const levelOf = (label: string | number): Level =>
  typeof label === 'number' ? { label: String(label), value: label } : { label };

/** One picture for each level. */
function contentsOf(...labels: (string | number)[]): Contents {
  const levels = labels.map((label) => ({ ...levelOf(label), id: `id${label}` }));
  const pictures = levels.map(({ id: levelId }, id) => ({ id, levelId, hash: `h${id}`, name: `farm/p${id}_x.jpg` }));
  return { project: { id: 'p', name: 'P', levels, settings: DEFAULT_SETTINGS }, pictures };
}

const names = ({ project }: Contents) => project.levels.map(({ label }) => label);
const labels = ({ project, pictures }: Contents) =>
  pictures.map(({ levelId }) => project.levels.find(({ id }) => id === levelId)?.label);

function importing(contents: Contents, ...incoming: (string | number)[]) {
  const samples = incoming.map((_, level) => ({ level }));
  const reading = { scale: { levels: incoming.map(levelOf) }, samples, orderGuessed: false };
  const { change, place } = placeScale(contents.project, reading);
  const pictures = samples.map((sample, id) => ({ id, hash: '', name: '', ...place(sample) }));
  return { ...applyChange(contents, change), pictures };
}

test('every kind of change is undone by its inverse', () => {
  const before = contentsOf(1, 2, 3, 4);
  const changes: Change[] = [
    setOnPictures([0, 3], { levelId: 'id2' }),
    addLevel(before.project, '5'),
    renameLevel(before, 'id1', 'one'),
    moveLevel('id4', 0),
    reverseLevels(),
    removeLevel(before, 'id2'),
    mergeLevels(before, 1),
    groupIntoBands(before, [3]),
    subjectsFromPaths(before.pictures, { kind: 'folder', index: 0 }),
  ];
  for (const change of changes) {
    const after = applyChange(before, change);
    expect(after).not.toEqual(before);
    expect(applyChange(after, invertChange(before, change))).toEqual(before);
  }
});

test('bands can be merged and cut again, since pictures keep their numbers', () => {
  let contents = contentsOf(1, 17, 18, 64, 90);
  contents = applyChange(contents, groupIntoBands(contents, [65, 18]));
  expect(labels(contents)).toEqual(['1–17', '1–17', '18–64', '18–64', '65–90']);
  contents = applyChange(contents, mergeLevels(contents, 1));
  expect(contents.project.levels[1]).toMatchObject({ min: 18, max: 90 });
  contents = applyChange(contents, groupIntoBands(contents, [10]));
  expect(labels(contents)).toEqual(['1–9', '10–90', '10–90', '10–90', '10–90']);
  expect(() => checkScale(scaleOf(contents.project))).not.toThrow();
  for (const cuts of [[], [NaN], [1], [91]])
    expect(() => groupIntoBands(contents, cuts)).toThrow('above 1 and up to 90');
});

test('a level that is renamed to a number or a range stands for it, also in later imports', () => {
  let contents = contentsOf(1, 2, 3);
  for (const [id, name] of [
    ['id1', 'none'],
    ['id2', '25'],
    ['id3', '50-100'],
  ]) {
    contents = applyChange(contents, renameLevel(contents, id, name));
  }
  expect(scaleOf(contents.project).levels).toEqual([
    { label: 'none', value: 1 },
    { label: '25', value: 25 },
    { label: '50-100', min: 50, max: 100 },
  ]);
  const { project, pictures } = importing(contents, 2);
  expect(numbersOf(project, pictures)).toEqual([25]);
});

test('a picture’s number survives a label that is changed and changed back, and never overrules a label', () => {
  const ages = contentsOf(1, 12, 40, 90);
  const banded = applyChange(ages, groupIntoBands(ages, [18]));
  const [young, old] = banded.project.levels;
  const moved = applyChange(banded, setOnPictures([1], { levelId: old.id }));
  expect(numbersOf(moved.project, moved.pictures)).toEqual([1, undefined, 40, 90]);
  expect(labels(applyChange(moved, groupIntoBands(moved, [10])))[1]).toBe('10–90');
  expect(applyChange(moved, setOnPictures([1], { levelId: young.id }))).toEqual(banded);
});

test('an import’s numbers find their place, on a rising, a falling or a banded scale', () => {
  expect(names(importing(contentsOf(1, 3), 0, 2, 3, 10))).toEqual(['0', '1', '2', '3', '10']);
  expect(names(importing(contentsOf(3, 1), 2, 4))).toEqual(['4', '3', '2', '1']);
  const ages = contentsOf(1, 30, 90);
  const placed = importing(applyChange(ages, groupIntoBands(ages, [18])), 17, 18);
  expect([names(placed), labels(placed)]).toEqual([names(placed), ['1–17', '18–90']]);
  expect(placed.pictures.map(({ value }) => value)).toEqual([17, 18]);
});

test('an import’s words keep their neighbours, and new ones ask for the order to be confirmed', () => {
  const known = importing(contentsOf('mild', 'severe'), 'Mild', 'severe');
  expect([names(known), known.project.orderGuessed]).toEqual([['mild', 'severe'], false]);
  const more = importing(contentsOf('mild', 'severe'), 'none', 'mild', 'moderate');
  expect([names(more), more.project.orderGuessed]).toEqual([['none', 'mild', 'moderate', 'severe'], true]);
});

test('a run takes only the pictures that are labelled and not removed', () => {
  const { project, pictures } = contentsOf('a', 'b', 'c', 'd');
  const edited = [pictures[3], { ...pictures[1], removed: true }, { ...pictures[2], levelId: 'gone' }, pictures[0]];
  expect(planRun({ project, pictures: edited }).samples.map(({ level }) => level)).toEqual([3, 0]);
});

test('a path’s parts are its folders and the words of its name', () => {
  expect(pathParts('farm/tree7_day2.jpg').map(({ text }) => text)).toEqual(['farm', 'tree7', 'day2']);
});
