import { expect, test } from 'vitest';
import { readSamples } from './read-samples';
import { file, labelled, messages, pictures, readBeside } from './testing/files';

const ratingsOf = ({ samples, scale }) =>
  samples.map(({ ratings = [] }) => ratings.map(({ rater, level }) => `${rater}=${scale.levels[level].label}`).join());

test('each rater’s label is kept, from columns, rows or tables', async () => {
  const columns = await readBeside('file,rater1,rater2,rater3\na.jpg,1,2,1\nb.jpg,3,,3\nc.jpg,2,2,3');
  expect(ratingsOf(columns)).toEqual(['rater1=1,rater2=2,rater3=1', 'rater1=3,rater3=3', 'rater1=2,rater2=2,rater3=3']);
  expect(labelled(columns)).toEqual(['a.jpg=1', 'b.jpg=3', 'c.jpg=2']);
  const rows = await readBeside('file,label,rater\na.jpg,1,x\na.jpg,2,y\nb.jpg,3,y\nc.jpg,2,x');
  expect(ratingsOf(rows)).toEqual(['x=1,y=2', 'y=3', 'x=2']);
  const tables = [file('x.csv', 'file,label\na.jpg,1\nb.jpg,3'), file('y.csv', 'file,label\na.jpg,2\nb.jpg,3')];
  expect(ratingsOf(await readSamples([...pictures('a.jpg', 'b.jpg'), ...tables]))).toEqual(['x=1,y=2', 'x=3,y=3']);
});

test('columns under the raters’ own names are offered as raters', async () => {
  const table = 'file,Ann,Bob\na.jpg,1,2\nb.jpg,3,3\nc.jpg,2,1';
  const [{ choices }] = (await readBeside(table)).questions;
  expect(choices.map(({ label }) => label)).toEqual([
    'Ann',
    'Bob',
    'Ann, Bob, each as a rater',
    'Leave this table out',
  ]);
  const files = [...pictures('a.jpg', 'b.jpg', 'c.jpg'), file('labels.csv', table)];
  expect(ratingsOf(await readSamples(files, choices[2].settings))).toEqual([
    'Ann=1,Bob=2',
    'Ann=3,Bob=3',
    'Ann=2,Bob=1',
  ]);
});

test('rows that only repeat are no raters', async () => {
  expect(ratingsOf(await readBeside('file,label\na.jpg,1\na.jpg,1\nb.jpg,2\nc.jpg,3'))).toEqual(['', '', '']);
});

test('a table of comparisons gives no labels', async () => {
  const read = await readBeside('left,right,higher,rater\na.jpg,b.jpg,a.jpg,1\nb.jpg,c.jpg,c.jpg,2');
  expect([labelled(read), messages(read)]).toEqual([[], [expect.stringMatching(/^labels.csv holds comparisons/)]]);
});
