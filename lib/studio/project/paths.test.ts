import { expect, test } from 'vitest';
import { itemsOf } from './labels';
import { pathsOf, renameNamesakes } from './paths';
import { pathParts } from './subjects';
import { contentsWith, edited } from './testing/contents';

test('every picture has a path of its own, and different pictures of one name keep theirs', () => {
  const before = contentsWith(
    { hash: 'a', name: '1.webp', path: 'a.zip/1.webp' },
    { hash: 'b', name: '1.webp', path: 'b.zip/1.webp' },
    { hash: 'c', name: '1.WEBP', path: 'b.zip/1.WEBP' },
    { hash: 'd', name: '2.webp', path: 'a.zip/2.webp' },
    { hash: 'e', name: 'rated.jpg' },
    { hash: 'e', name: 'rated.jpg' },
  );
  const paths = ['a.zip/1.webp', 'b.zip/1.webp', 'b.zip/1 (2).WEBP', '2.webp', 'rated.jpg', 'rated (5).jpg'];
  const renamed = itemsOf(edited(before, (now) => renameNamesakes(itemsOf(now))));
  expect([pathsOf(itemsOf(before)), pathsOf(renamed)]).toEqual([paths, paths]);
  expect(renamed.map(({ name }) => name)).toEqual(paths.with(5, 'rated.jpg'));
});

test('a path’s parts are its folders and the words of its name', () => {
  expect(pathParts('farm/tree7_day2.jpg').map(({ text }) => text)).toEqual(['farm', 'tree7', 'day2']);
});
