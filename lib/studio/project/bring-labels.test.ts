import { expect, test } from 'vitest';
import { readSamples } from '../../ordinal/dataset/read-samples';
import { file, pictures } from '../../ordinal/dataset/testing/files';
import { parseLevel } from '../../ordinal/basics';
import { statementsOf } from '../session/importing';
import { addItems, bringLabels, type Handling } from './bring-labels';
import { applyChange } from './changes';
import { labelTable, ratingTable } from './label-table';
import { agreementOf } from './raters';
import type { Contents } from './records';
import { contentsWith, edited, labelsOf, levelNames, oneEach, projectOn } from './testing/contents';

const FIVE = ['1', '2', '3', '4', '5'];
const csv = ({ header, rows }) => [header, ...rows].join('\n');

/** The table, read beside the project's pictures. */
async function brought(contents: Contents, table: string, handling: Partial<Handling> = {}) {
  const images = pictures(...contents.items.map(({ name }) => name));
  const knownLevels = contents.project.levels.map(({ label }) => label);
  const { rows, ...read } = statementsOf(
    await readSamples([...images, file('t.csv', table)], { labels: { from: 'table' }, partial: true, knownLevels }),
  );
  const known = rows.map(({ image, ...row }) => ({ ...row, hash: contents.items[images.indexOf(image)].hash }));
  const found = bringLabels(contents, { ...read, rows: known }, { overwrite: true, ...handling });
  return {
    ...found,
    after: applyChange(contents, found.change),
    shown: found.differences.map(({ from, to }) => `${from} → ${to}`),
  };
}

/** With a new picture for each of the labels, which are in their order. */
function importing(contents: Contents, ...labels: string[]) {
  const rows = labels.map((name, level) => ({ name, hash: `new ${name}`, level }));
  const scale = { levels: labels.map((label) => parseLevel(label)) };
  return edited(
    { ...contents, items: [] },
    (now) => addItems(now, { scale, orderIsGuess: false, rows }, new Map()).change,
  );
}

test('numbers find their place, on a rising, a falling or a banded scale', () => {
  expect(levelNames(importing(oneEach('1', '3'), '0', '2', '3', '10'))).toBe('0, 1, 2, 3, 10');
  expect(levelNames(importing(oneEach('3', '1'), '2', '4'))).toBe('4, 3, 2, 1');
  expect(labelsOf(importing(oneEach('1-17', '18-90'), '17', '17.6', '18'))).toBe('1-17 (17), 1-17 (17.6), 18-90 (18)');
});

test('words keep their neighbours, and ask for their order to be confirmed unless the files settle it', () => {
  const after = (...labels: string[]) => {
    const contents = importing(oneEach('mild', 'very severe'), ...labels);
    return `${levelNames(contents)}${contents.project.orderGuessed ? '?' : ''}`;
  };
  expect(after('Mild', 'Very_Severe')).toBe('mild, very severe');
  expect(after('none', 'mild', 'moderate')).toBe('none, mild, moderate, very severe?');
  expect(after('mild', 'moderate', 'very severe')).toBe('mild, moderate, very severe');
});

test('the project’s own tables change nothing when they come back', async () => {
  const contents = projectOn(
    FIVE,
    { said: '1', columns: { site: 'north', rater: 'Ann', Label: 'x' } },
    { said: 'Ann=2', subject: 's', split: 'test' },
    'Ann=2 Bob=5',
    'Ann=1 Bob=3 settlement=5',
    '4 Bob=2',
    'Ann=1 Bob=3 settlement=',
    'ranking=2',
    'model=3',
    '3@3.2',
  );
  contents.items[5].ratings[2].levelId = undefined;
  expect(labelTable(contents).header.join()).toBe('file,label,subject,split,value,rater,site,other Label');
  const labels = await brought(contents, csv(labelTable(contents)));
  expect([...labels.change.items.keys()]).toEqual([]);
  expect([...(await brought(contents, csv(ratingTable(contents)))).change.items]).toEqual([]);
});

test('a second rater’s table stands beside the first one’s labels', async () => {
  const contents = projectOn(FIVE, '5', '2', '1', '4');
  const named = await brought(contents, 'file,label,rater\n0.jpg,3,Bob\n1.jpg,4,Bob\n2.jpg,3,Bob\n3.jpg,4,Bob');
  const plain = await brought(contents, 'file,label\n0.jpg,3\n1.jpg,4\n2.jpg,3\n3.jpg,4', { rater: 'Bob' });
  expect(plain.after.items).toEqual(named.after.items);
  expect(labelsOf(named.after)).toBe('4, 3, 2, 4');
  const again = await brought(named.after, 'file,label\n0.jpg,3\n1.jpg,4', { rater: 'bob' });
  expect(again.after.items).toEqual(named.after.items);
  expect(agreementOf(named.after)).toMatchObject({ count: 4, disputed: { length: 3 } });
});

test('two named raters can exchange their labels', async () => {
  const { after } = await brought(
    projectOn(FIVE, 'Ann=1', 'Ann=4'),
    csv(labelTable(projectOn(FIVE, 'Bob=3', 'Bob=4'))),
  );
  expect(agreementOf(after)).toMatchObject({
    count: 2,
    raters: [{ rater: 'Ann' }, { rater: 'Bob' }],
    disputed: [{ id: 0 }],
  });
});

test('an emptied label or subject is shown, and can be left alone', async () => {
  const contents = contentsWith({ said: 'low', subject: 'a' }, { said: 'mid', subject: 'b' }, '');
  const table = 'file,label,subject,split,site\n0.jpg,,a,,\n1.jpg,mid,,,\n2.jpg,,s,test,north';
  expect((await brought(contents, table)).shown).toEqual(['low → No label', 'mid, subject b → mid, no subject']);
  for (const handling of [{ skipEmpty: true }, { overwrite: false }])
    expect([...(await brought(contents, table, handling)).change.items]).toEqual([
      [2, { subject: 's', split: 'test', columns: { site: 'north' } }],
    ]);
});

test('another rater’s empty cells take nothing away', async () => {
  const contents = contentsWith({ said: 'low', subject: 'a' }, 'mid');
  const { shown } = await brought(contents, 'file,label,subject\n0.jpg,,\n1.jpg,mid,b', {
    overwrite: true,
    rater: 'Bob',
  });
  expect(shown.filter((text) => /No label|no subject$/.test(text))).toEqual([]);
});

test('a label that is refused adds no level', async () => {
  const { after } = await brought(contentsWith('low', ''), 'file,label\n0.jpg,lwo\n1.jpg,top', { overwrite: false });
  expect([labelsOf(after), levelNames(after).includes('lwo')]).toEqual(['low, top', false]);
});

test('the same bytes are added again only under another label', () => {
  const scale = { levels: [{ label: 'low' }, { label: 'high' }] };
  const rows = [0, 0, undefined, 1].map((level, i) => ({ name: `${i}.jpg`, hash: 'same', level }));
  const add = (now) => addItems(now, { scale, orderIsGuess: false, rows }, new Map()).change;
  expect(labelsOf(edited(contentsWith(), add, add))).toBe('low, high');
});
