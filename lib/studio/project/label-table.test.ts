import { expect, test } from 'vitest';
import { readSamples } from '../../ordinal/dataset/read-samples';
import { file, pictures as files } from '../../ordinal/dataset/testing/files';
import { correctionsFrom, labelTable } from './label-table';
import { DEFAULT_SETTINGS, type Contents } from './types';

const levels = ['low', 'high'].map((label) => ({ id: label, label }));
const contentsOf = (...pictures: object[]): Contents => ({
  project: { id: 'p', name: 'P', levels, settings: DEFAULT_SETTINGS },
  pictures: pictures.map((fields, id) => ({ id, hash: `h${id}`, name: `p${id}.jpg`, ...fields })),
});

async function changesBy(table: string, contents: Contents) {
  const images = files(...contents.pictures.map(({ name }) => name));
  const read = await readSamples([...images, file('t.csv', table)], { labels: { from: 'table' }, partial: true });
  const { change } = correctionsFrom(contents, read, (image) => contents.pictures[images.indexOf(image as File)]);
  return [...change.pictures];
}

test('the table holds the other columns, and changes nothing when it comes back', async () => {
  const contents = contentsOf(
    { levelId: 'low', columns: { site: 'north' } },
    { levelId: 'high', subject: 's' },
    { columns: { camera: 'A', site: 'south' } },
  );
  const { header, rows } = labelTable(contents);
  const table = [header, ...rows].join('\n');
  expect(table).toBe('file,label,subject,split,site,camera\np0.jpg,low,,,north,\np1.jpg,high,s,,,\np2.jpg,,,,south,A');
  expect(await changesBy(table, contents)).toEqual([]);
});

test('another column never takes one of the table’s own headings', () => {
  const { header } = labelTable(contentsOf({ columns: { Label: 'x', value: '3' } }));
  expect(header.slice(4)).toEqual(['other Label', 'other value']);
});

test('a row with no label still gives its subject, its split and its other cells', async () => {
  const table = 'file,label,subject,split,site\np0.jpg,low,,,\np1.jpg,,s,test,north';
  expect(await changesBy(table, contentsOf({ levelId: 'low' }, {}))).toEqual([
    [1, { subject: 's', split: 'test', columns: { site: 'north' } }],
  ]);
});
