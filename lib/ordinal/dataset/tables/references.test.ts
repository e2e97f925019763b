import { expect, test } from 'vitest';
import { readSamples } from '../read-samples';
import { allPictures, file, labelled, messages, pictures, readBeside, zipped } from '../testing/files';

const read = (table: string, ...paths: string[]) => readSamples([...pictures(...paths), file('labels.csv', table)]);

test('finds names in another Unicode form, and numbers that lost their zeros', async () => {
  const result = await read('file,label\ncafe\u0301.jpg,1\n292,2\n7.0,3', 'café.jpg', '000292.jpg', '7.png');
  expect(labelled(result)).toEqual(['café.jpg=1', '000292.jpg=2', '7.png=3']);
});

test('any kind of space finds a name with another', async () => {
  const result = await read('file,label\n9 AM.png,1\nb\u00a0c.png,2', '9\u202fAM.png', 'b c.png');
  expect(labelled(result)).toEqual(['9\u202fAM.png=1', 'b c.png=2']);
});

test('names that differ only in case or in ending stay apart', async () => {
  const result = await read('A.jpg,1\na.jpg,2\na.png,3', 'a.jpg', 'A.jpg', 'a.png');
  expect(labelled(result)).toEqual(['A.jpg=1', 'a.jpg=2', 'a.png=3']);
});

test('neither an index nor the labels pass for numbered pictures', async () => {
  const result = await read(',id,label\n0,3,1\n1,0,2\n2,1,3\n3,2,0', '0.jpg', '1.jpg', '2.jpg', '3.jpg');
  expect([labelled(result), result.problems]).toEqual([['3.jpg=1', '0.jpg=2', '1.jpg=3', '2.jpg=0'], []]);
});

test('the same name in two folders is told apart by the path, or by another cell', async () => {
  const paths = ['data/may/1.jpg', 'data/june/1.jpg'];
  for (const table of ['D:\\x\\may\\1.jpg,1\n./june/1.jpg,2', 'folder,file,label\nmay,1.jpg,1\njune,1.jpg,2']) {
    expect(labelled(await read(table, ...paths))).toEqual(['data/may/1.jpg=1', 'data/june/1.jpg=2']);
  }
});

test('a name that fits two pictures labels neither', async () => {
  const result = await read('1.jpg,1\n2.jpg,2', 'data/may/1.jpg', 'data/june/1.jpg', 'data/may/2.jpg');
  expect(labelled(result)).toEqual(['data/may/2.jpg=2']);
  expect(messages(result)[0]).toMatch(/could be any of "data\/may\/1.jpg", "data\/june\/1.jpg"/);
});

test('a row about a missing picture does not label its namesake', async () => {
  const kept = await read('may/1.jpg,1\njune/1.jpg,2\nmay/2.jpg,3', 'may/1.jpg', 'may/2.jpg');
  expect(labelled(kept)).toEqual(['may/1.jpg=1', 'may/2.jpg=3']);
  expect(kept.problems).toMatchObject([{ file: 'june/1.jpg' }]);
  const loose = await read('may/1.jpg,1\njune/1.jpg,2\nmay/2.jpg,3', '1.jpg', '2.jpg');
  expect(labelled(loose)).toEqual(['2.jpg=3']);
});

test("a row about a missing picture does not label another zip's", async () => {
  const result = await readSamples([
    file('a.zip', zipped({ 'labels.csv': '1.jpg,1\n2.jpg,2', ...allPictures('1.jpg') })),
    file('b.zip', zipped({ 'labels.csv': '1.jpg,3', ...allPictures('1.jpg', '2.jpg') })),
  ]);
  expect(labelled(result)).toEqual(['a.zip/1.jpg=1', 'b.zip/1.jpg=3']);
  expect(result.problems.map(({ file }) => file)).toEqual(['2.jpg', 'b.zip/2.jpg']);
});

test('train.csv and test.csv find their own folders, and are the split', async () => {
  const tables = [file('set/train.csv', 'id,level\nx,1'), file('set/test.csv', 'id,level\nx,2')];
  const result = await readSamples([...tables, ...pictures('set/test/x.jpg', 'set/train/x.jpg')]);
  expect(labelled(result)).toEqual(['set/train/x.jpg=1', 'set/test/x.jpg=2']);
  expect(result.samples.map(({ split }) => split)).toEqual(['train', 'test']);
});

test('a row without its file and a file without its row are problems, and the rest goes on', async () => {
  const result = await read('id,label\nimg_0,1\nimg_1,1\nimg_2,2', 'img_1.jpg', 'img_2.jpg', 'img_3.jpg');
  expect(labelled(result)).toEqual(['img_1.jpg=1', 'img_2.jpg=2']);
  expect(result.problems.map(({ file }) => file)).toEqual(['img_0', 'img_3.jpg']);
  expect(result.unlabelled.map(({ name }) => name)).toEqual(['img_3.jpg']);
});

test.each([
  'file,rater,label\na.jpg,x,1\na.jpg,y,2\na.jpg,z,5\nb.jpg,x,3\nc.jpg,x,4',
  'file,Rater 1,Rater 2,Rater 3\na.jpg,1,2,5\nb.jpg,3,,\nc.jpg,4,4,NA',
  '[{"file":"a.jpg","ratings":[1,2,5]},{"file":"b.jpg","ratings":[3]},{"file":"c.jpg","ratings":[4]}]',
])('several ratings of a picture make one sample, at their median: %#', async (table) => {
  const result = await readBeside(table);
  expect(labelled(result)).toEqual(['a.jpg=2', 'b.jpg=3', 'c.jpg=4']);
  expect(result.problems).toMatchObject([{ question: 'ratings' }]);
});

test('a sample for each rating keeps the picture on one side of a split', async () => {
  const { samples } = await readBeside('a.jpg,mild\na.jpg,severe\nb.jpg,none', { ratings: 'each' });
  expect(samples.map(({ level, subject }) => [level, subject])).toEqual([
    [1, 'a.jpg'],
    [2, 'a.jpg'],
    [0, undefined],
  ]);
});

test('the subject comes from the column that is asked for, as written', async () => {
  const table = 'file,label,subject,tree\na.jpg,1,088,x\nb.jpg,2,88,y';
  const subjects = async (options = {}) => (await readBeside(table, options)).samples.map(({ subject }) => subject);
  expect(await subjects()).toEqual(['088', '88']);
  expect(await subjects({ subject: { from: 'column', column: 'Tree' } })).toEqual(['x', 'y']);
  expect(await subjects({ subject: { from: 'none' } })).toEqual([undefined, undefined]);
});
