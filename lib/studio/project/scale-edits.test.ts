import { expect, test } from 'vitest';
import { parseLevel } from '../../ordinal/scale/ranges';
import { groupIntoBands } from './bands';
import { applyChange } from './changes';
import { numbersOf, numbersProblem, renameLevel, setLevelNumbers } from './levels';
import { pathsOf, renameNamesakes } from './paths';
import { placeScale } from './placement';
import { DEFAULT_SETTINGS, type Contents } from './types';

/** One picture for each level. */
function contentsOf(...labels: string[]): Contents {
  const levels = labels.map((label) => ({ ...parseLevel(label), id: label }));
  const pictures = labels.map((levelId, id) => ({ id, levelId, hash: `${id}`, name: `${id}.jpg` }));
  return { project: { id: 'p', name: 'P', levels, settings: DEFAULT_SETTINGS }, pictures };
}

function grouped(contents: Contents, ...cuts: number[]) {
  const { project, pictures } = applyChange(contents, groupIntoBands(contents, cuts));
  return pictures.map(({ levelId }) => project.levels.find(({ id }) => id === levelId).label).join(' ');
}

test('ranges are grouped by their ends, and open ends stay open', () => {
  expect(grouped(contentsOf('0-9', '10-19', '20-29', '30-39', '40+'), 20)).toBe('0–19 0–19 20+ 20+ 20+');
  expect(grouped(contentsOf('<10', '10-20', '20-30'), 10)).toBe('≤10 10–30 10–30');
  expect(grouped(contentsOf('-2', '-1', '0', '1'), 0)).toBe('-2 to -1 -2 to -1 0–1 0–1');
});

test('grouping says what stands in its way', () => {
  expect(() => grouped(contentsOf('0-9', '10-19'), 15)).toThrow('“10-19” has 1 picture with no exact number');
  expect(() => grouped({ ...contentsOf('1', '2', '3'), pictures: [] }, 2)).toThrow('no labelled pictures');
  expect(() => grouped(contentsOf('1', '50', '9'), 5)).toThrow('they go 1, 50, 9');
});

test('numbers must all rise or all fall', () => {
  const problem = (...labels: string[]) => numbersProblem(contentsOf(...labels).project);
  expect([problem('9', '5', '1'), problem('<5', '5-9', '10+'), problem('1', 'some', '0')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(problem('0', '1', '50', '9')).toContain('they go 1, 50, 9');
});

test('a level that is named by a number has that number, and so do its pictures, old and new', () => {
  let contents = contentsOf('1', '2', '3');
  contents = { ...contents, pictures: contents.pictures.map((picture, i) => ({ ...picture, value: i + 1.2 })) };
  for (const [id, name] of [
    ['1', '0'],
    ['2', '50 %'],
    ['3', '100'],
  ])
    contents = applyChange(contents, renameLevel(contents, id, name));
  expect(numbersOf(contents.project, contents.pictures)).toEqual([0, 50, 100]);
  const samples = [{ level: 0, value: 1 }];
  const { place } = placeScale(contents.project, {
    scale: { levels: [parseLevel('1')] },
    samples,
    orderGuessed: false,
  });
  expect(place(samples[0])).toEqual({ levelId: '1' });
  expect(() => setLevelNumbers(contents.project.levels[2], { value: 5 })).toThrow('Rename it');
});

test('every picture has a path of its own, and different pictures of one name keep theirs', () => {
  const pictures = [
    { id: 1, hash: 'a', name: '1.webp', path: 'a.zip/1.webp' },
    { id: 2, hash: 'b', name: '1.webp', path: 'b.zip/1.webp' },
    { id: 3, hash: 'c', name: '1.WEBP', path: 'b.zip/1.WEBP' },
    { id: 4, hash: 'd', name: '2.webp', path: 'a.zip/2.webp' },
    { id: 5, hash: 'e', name: 'rated.jpg' },
    { id: 6, hash: 'e', name: 'rated.jpg' },
  ];
  const paths = ['a.zip/1.webp', 'b.zip/1.webp', 'b.zip/1 (3).WEBP', '2.webp', 'rated.jpg', 'rated (6).jpg'];
  const renamed = applyChange({ ...contentsOf(), pictures }, renameNamesakes(pictures)).pictures;
  expect([pathsOf(pictures), pathsOf(renamed)]).toEqual([paths, paths]);
  expect(renamed.map(({ name }) => name)).toEqual(paths.with(5, 'rated.jpg'));
});
