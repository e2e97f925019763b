import { expect, test } from 'vitest';
import { toCsv } from '../../ordinal/files/csv';
import { applyChange } from './changes';
import { addComparisons, comparisonTable, newComparisons } from './comparisons';
import { comparedSinceCut, cutIntoLevels, equalCuts, moveNearestCut } from './cuts';
import { itemsOf } from './labels';
import { rate } from './ratings';
import { holdsComparisons, readComparisons } from './read-comparisons';
import { contentsWith, edited, labelsOf } from './testing/contents';

const contents = contentsWith({ name: 'x/a.jpg' }, { name: 'y/a.jpg' }, { name: '=b.jpg' }, { name: 'c.jpg' });
const read = (text: BlobPart) => readComparisons(new File([text], 'votes.csv'), itemsOf(contents));

test('comparisons come back from their table as they were, and a second reading adds none', async () => {
  const comparisons = [
    { left: 0, right: 1, higher: 'right', rater: '=Zoë, Z' },
    { left: 2, right: 3, higher: 'left' },
    { left: 3, right: 0 },
    { left: 3, right: 0 },
  ] as const;
  const { header, rows } = comparisonTable(applyChange(contents, addComparisons(contents, comparisons)));
  const table = toCsv(header, rows);
  expect(await read(table)).toEqual({ comparisons, problems: [] });
  expect(await holdsComparisons(new File([table], 'votes.csv'))).toBe(true);
  expect(await holdsComparisons(new File(['file,label\nc.jpg,1'], 'labels.csv'))).toBe(false);
  expect([newComparisons(comparisons, comparisons), newComparisons(comparisons.slice(0, 3), comparisons)]).toEqual([
    [],
    [comparisons[3]],
  ]);
});

test('spaces around a name, and a line of spaces, mean nothing', async () => {
  expect(await read('left, right, higher\n x/a.jpg , c.jpg, c.jpg\n   \nc.jpg, y/a.jpg, ')).toEqual({
    comparisons: [
      { left: 0, right: 3, higher: 'right' },
      { left: 3, right: 1 },
    ],
    problems: [],
  });
});

test('a bad row is listed with its cause, and the rest are read', async () => {
  const rows = ['a.jpg;c.jpg;', 'z.jpg;c.jpg;', 'c.jpg;c.jpg;', 'x/a.jpg;c.jpg;y/a.jpg', 'x/a.jpg;c.jpg;c.jpg'];
  const { comparisons, problems } = await read(['Left;Right;Higher', ...rows].join('\r\n'));
  expect(comparisons).toEqual([{ left: 0, right: 3, higher: 'right' }]);
  const causes = [
    /^Row 2 .* may be 2 pictures/,
    /^Row 3 .* not in the project/,
    /^Row 4 .* with itself/,
    /^Row 5 .* one of its two/,
  ];
  expect(problems.map(({ message }) => message)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  await expect(read('file,label\nc.jpg,1')).rejects.toThrow('votes.csv needs the columns left, right and higher.');
});

test('cuts make levels, and never overwrite a person’s label or scale', () => {
  expect([equalCuts(10, 3), moveNearestCut([3, 7], 6), moveNearestCut([3, 3], 4)]).toEqual([
    [3, 7],
    [3, 6],
    [3, 4],
  ]);
  const cut = (before, cuts, names) =>
    applyChange(before, cutIntoLevels(before, before.items.map(({ id }) => id).reverse(), cuts, names));
  const first = cut(contents, [1], ['bad', 'good']);
  expect(labelsOf(first)).toEqual('good, good, good, bad');
  expect(labelsOf(cut(first, [2, 3], ['1', '2', '3']))).toEqual('3, 2, 1, 1');
  expect(itemsOf(first).map(({ label }) => label.rank)).toEqual([3, 2, 1, 0]);
  const compare = (before) => applyChange(before, addComparisons(before, [{ left: 0, right: 1 }]));
  const compared = cut(compare(contents), [1], ['bad', 'good']);
  expect([compare(contents), compared, compare(compared)].map(comparedSinceCut)).toEqual([0, 0, 1]);
  expect(() => cut(contents, [1], ['same', 'Same'])).toThrow(/already/);

  const emptied = edited(contentsWith('a=low', ''), (now) => rate(now, [0], {}));
  expect(itemsOf(cut(emptied, [0, 1], ['low', 'mid', 'high']))[0].label).toMatchObject({ by: 'ranking', level: 2 });
  const mixed = contentsWith('low', { split: 'test' }, {}, {});
  expect(labelsOf(cut(mixed, [1, 2], ['low', 'mid', 'high']))).toEqual('low, -, mid, low');
  expect(() => cut(mixed, [1], ['bad', 'good'])).toThrow(/must keep it/);
});
