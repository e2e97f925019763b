import { expect, test } from 'vitest';
import { answersOf, filterPictures, sortPictures, subjectsOf } from './gallery';

const levels = ['a', 'b', 'c'].map((id) => ({ id, label: id }));
const pictures = [
  { id: 1, name: 'IMG_10.jpg', levelId: 'c', subject: 'tree 10' },
  { id: 2, name: 'img_9.jpg', levelId: 'a', subject: 'tree 2', split: 'test' },
  { id: 3, name: 'Éclair.jpg' },
  { id: 4, name: 'zebra.jpg', levelId: 'b', split: 'validation' },
];
const scores = {
  pictureIds: [1, 2, 4],
  scores: [0.1, 0.6, 1],
  judged: [true, false, false],
  test: [false, true, false],
  tested: [false, true, false],
  scenes: [null, null, 0],
};
const run = { levelIds: ['a', 'b', 'c'] };
const answers = answersOf({ run, scores });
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
  expect(ids(sortPictures(pictures, { sort }, levels, answers))).toEqual(forward);
  expect(ids(sortPictures(pictures, { sort, reversed: true }, levels, answers))).toEqual(backward);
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
  expect(filterPictures([{ ...pictures[0], levelId: 'a' }], { disagreement: 1 }, answers)).toEqual([]);
});

test('a run of the first release gives no answer for a picture that its weights saw', () => {
  expect([...answersOf({ run, scores: { ...scores, tested: undefined } }).byPicture.keys()]).toEqual([1, 2]);
});

test('subjects are listed in natural order', () => {
  expect(subjectsOf(pictures)).toEqual(['tree 2', 'tree 10']);
});
