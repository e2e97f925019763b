import { expect, test } from 'vitest';
import { filterPictures, sortPictures, subjectsOf } from './gallery';
import { itemsOf } from './labels';
import { answersOf } from './scored';
import { projectOn, resultsOn } from './testing/contents';

const contents = projectOn(
  ['a', 'b', 'c'],
  { id: 1, name: 'IMG_10.jpg', said: 'c', subject: 'tree 10' },
  { id: 2, name: 'img_9.jpg', said: 'a', subject: 'tree 2', split: 'test' },
  { id: 3, name: 'Éclair.jpg' },
  { id: 4, name: 'zebra.jpg', said: 'b', split: 'validation' },
);
const pictures = itemsOf(contents);
const answers = answersOf(
  resultsOn(contents, [{ score: 0.1 }, { score: 0.6 }, { score: 1, scene: 0 }]),
  contents.project.levels,
);
const ids = (list) => list.map(({ id }) => id);

test.each([
  ['level', [2, 4, 1, 3], [1, 4, 2, 3]],
  ['name', [3, 2, 1, 4], [4, 1, 2, 3]],
  ['subject', [2, 1, 4, 3], [4, 1, 2, 3]],
  ['split', [1, 3, 4, 2], [2, 4, 1, 3]],
  ['answer', [1, 2, 4, 3], [4, 2, 1, 3]],
  ['disagreement', [1, 2, 4, 3], [4, 2, 1, 3]],
  ['added', [1, 2, 3, 4], [4, 3, 2, 1]],
])('sorted by %s, pictures without one come last either way', (sort, forward, backward) => {
  expect(ids(sortPictures(pictures, { sort }, answers))).toEqual(forward);
  expect(ids(sortPictures(pictures, { sort, reversed: true }, answers))).toEqual(backward);
});

test.each([
  [{ text: ' ecl' }, [3]],
  [{ text: 'TREE 1' }, [1]],
  [{ subject: '' }, [3, 4]],
  [{ split: 'train' }, [1, 3]],
  [{ answer: [1, 2] }, [2, 4]],
  [{ disagreement: 1 }, [1, 2]],
  [{ disagreement: 1, split: 'test' }, [2]],
])('the filter %j', (query, expected) => {
  expect(ids(filterPictures(pictures, query, answers))).toEqual(expected);
});

test('a corrected picture no longer disagrees', () => {
  expect(filterPictures([{ ...pictures[0], label: { level: 0 } }], { disagreement: 1 }, answers)).toEqual([]);
});

test('subjects are listed in natural order', () => {
  expect(subjectsOf(pictures)).toEqual(['tree 2', 'tree 10']);
});
