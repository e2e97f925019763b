import { expect, test } from 'vitest';
import { changesSince } from './scored-pictures';

test('test pictures are no changed labels, but a picture that leaves the training set is', () => {
  const scores = { pictureIds: [0, 1, 2], truths: [0, 1, 1], test: [false, false, true], problems: [] };
  const changes = (...pictures) => changesSince({ run: { levelIds: ['a', 'b'] }, scores } as never, pictures);
  const [first, second] = [
    { id: 0, levelId: 'a' },
    { id: 1, levelId: 'b' },
  ];
  expect(changes(first, second, { id: 3, levelId: 'a', split: 'test' })).toBe(0);
  expect(changes(first, { ...second, split: 'test' })).toBe(1);
  expect(changes(first, { ...second, levelId: 'a' })).toBe(1);
});
