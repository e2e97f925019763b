/** Labels and subjects that the files leave in doubt. */
import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { membersOf } from '../math/splits';
import { withChoice } from './choices';
import { readSamples } from './read-samples';
import { file, labelled, pictures } from './testing/files';
import type { ReadResult } from './types';

function withTable(heading: string, rows: string[]) {
  const lines = rows.map((row, i) => `p${i}.jpg,${row}`);
  return [...pictures(...rows.map((_, i) => `p${i}.jpg`)), file('t.csv', [`file,${heading}`, ...lines].join('\n'))];
}

/** What each choice of the one question of that kind gives. */
async function byChoice<T>(files: File[], kind: string, look: (result: ReadResult) => T) {
  const asked = await readSamples(files);
  const { choices } = asked.questions.find((question) => question.kind === kind) ?? expect.fail('Nothing was asked');
  const results = await Promise.all(choices.map((choice) => readSamples(files, withChoice({}, choice))));
  expect(results.flatMap(({ questions }) => questions)).toEqual([]);
  expect(look(results[0])).toEqual(look(asked));
  return results.map(look);
}

const levels = ({ scale }: ReadResult) => scale.levels.map(({ label }) => label).join(' ');
const subjects = ({ samples }: ReadResult) =>
  membersOf(samples.map(({ subject }, i) => subject ?? i))
    .map((rows) => rows.length)
    .join('');
const twice = (list: string) => `${list} ${list}`.split(' ');

test('a word that repeats among grades is a level, and a dash is none, until the question is answered', async () => {
  expect(await byChoice(withTable('label', twice('healthy 1 2 3')), 'words', levels)).toEqual([
    'healthy 1 2 3',
    '1 2 3',
  ]);
  expect(await byChoice(withTable('label', twice('- 1 2 3')), 'words', levels)).toEqual(['1 2 3', '- 1 2 3']);
});

test('a word among measurements is left out, and asked about', async () => {
  const files = withTable('age', [...range(40).map(String), 'unknown', 'unknown']);
  expect(await byChoice(files, 'words', ({ samples }) => samples.length)).toEqual([40, 42]);
});

test('a half grade that repeats is a level', async () => {
  const result = await readSamples(withTable('label', [...range(30).map((i) => String(1 + (i % 3))), '2.5', '2.5']));
  expect([result.samples.length, result.questions]).toEqual([32, []]);
});

test.each(['plant', 'Patient', 'tree no', 'cow_id', 'fruit'])(
  'rows that share a %s are one subject',
  async (heading) => {
    const result = await readSamples(
      withTable(
        `label,${heading}`,
        range(12).map((i) => `${i % 3},${100 + (i >> 1)}`),
      ),
    );
    expect([subjects(result), result.questions, result.tables[0].labelColumns]).toEqual(['222222', [], [1]]);
  },
);

test('a column that may be one of subjects is asked about', async () => {
  const species = withTable(
    'label,plant',
    range(6).map((i) => `${i % 3},${i < 3 ? 'tomato' : 'potato'}`),
  );
  expect(await byChoice(species, 'subject', subjects)).toEqual(['111111', '33']);
  const codes = withTable(
    'label,bush',
    range(20).map((i) => `${i % 3},B${i >> 1}`),
  );
  expect(await byChoice(codes, 'subject', subjects)).toEqual(['2'.repeat(10), '1'.repeat(20)]);
});

test.each([
  ['1/10_left.jpg 2/10_right.jpg 1/11_left.jpg 2/12_right.jpg', '211'],
  ['1/7001L.png 1/7002L.png 2/7001R.png 2/7002R.png', '22'],
  ['1/a.jpg 1/a_flip.jpg 1/a_rot90.jpg 2/b.jpg 2/b_aug1.jpg 2/c.jpg', '321'],
  [`1/a_jpg.rf.${'a'.repeat(32)}.jpg 1/a_jpg.rf.${'b'.repeat(32)}.jpg 2/b_jpg.rf.${'c'.repeat(32)}.jpg`, '21'],
  ['1/1.jpg 1/2.jpg 2/1.jpg 2/2.jpg', '1111'],
  ['1/left.jpg 1/leftover.jpg 2/right.jpg 2/bright.jpg', '1111'],
])('the names %s make subjects of %s', async (names, sizes) => {
  const files = pictures(...names.split(' ').map((name) => `set/${name}`));
  expect(subjects(await readSamples(files))).toBe(sizes);
  expect(subjects(await readSamples(files, { subject: { from: 'none' } }))).toMatch(/^1+$/);
});

test.each([
  'train/ripe train/unripe test/ripe_test test/unripe_test',
  'ripe_train unripe_train ripe_test unripe_test',
  'train/train_ripe train/train_unripe test/ripe test/unripe',
])('the folders %s are two levels in two splits', async (folders) => {
  const result = await readSamples(pictures(...folders.split(' ').map((folder) => `set/${folder}/a.jpg`)));
  expect([levels(result), result.samples.map(({ split }) => split).sort()]).toEqual([
    'unripe ripe',
    ['test', 'test', 'train', 'train'],
  ]);
});

test.each([
  [{ a: 1, b: 0 }],
  [{ a: { label: 1 }, b: { label: 0 } }],
  [
    [
      ['a.jpg', 1],
      ['b.jpg', 0],
    ],
  ],
])('the labels %j are positions in a list of classes', async (labels) => {
  const table = file('labels.json', JSON.stringify({ classes: ['ripe', 'unripe'], labels }));
  expect(labelled(await readSamples([...pictures('a.jpg', 'b.jpg'), table]))).toEqual(['a.jpg=unripe', 'b.jpg=ripe']);
});

test.each(['', '_', '-'])('two columns make a file’s name, joined by "%s"', async (joiner) => {
  const rows = ['71,L,0', '71,R,2', '72,L,1', '72,R,3'].map((row) => row.split(','));
  const files = pictures(...rows.map(([id, side]) => `${id}${joiner}${side}.png`));
  const result = await readSamples([...files, file('t.csv', ['ID,SIDE,KL', ...rows].join('\n'))]);
  expect([result.samples.map(({ value }) => value), subjects(result), result.problems]).toEqual([
    [0, 2, 1, 3],
    '22',
    [],
  ]);
});

test('a name that starts with a space finds its row', async () => {
  const result = await readSamples([...pictures(' a.jpg', 'b.jpg'), file('t.csv', 'file,label\n a.jpg,1\nb.jpg,2')]);
  expect([labelled(result), result.problems]).toEqual([[' a.jpg=1', 'b.jpg=2'], []]);
});

test('the rows of a far larger set are counted, and not all listed', async () => {
  const rows = range(10_500).map((i) => `p${i}.jpg,${i % 2}`);
  const { samples, problems } = await readSamples([...pictures('p0.jpg', 'p1.jpg'), file('t.csv', rows.join('\n'))]);
  expect([samples.length, problems.length, problems.at(-1).message]).toEqual([
    2,
    10_001,
    expect.stringMatching(/^498 /),
  ]);
});

test('rows whose subject is missing are not one subject', async () => {
  const rows = ['1,a', '2,a', '1,NA', '2,NA', '1,#N/A', '2,'];
  expect(subjects(await readSamples(withTable('label,subject', rows)))).toBe('21111');
});

test('a corrected label beside the label is asked about', async () => {
  const files = withTable('label,corrected label', ['1,2', '2,2', '3,1', '1,1']);
  const read = async (settings = {}) => (await readSamples(files, settings)).samples.map(({ level }) => level).join('');
  const [{ kind, choices }] = (await readSamples(files)).questions;
  expect([kind, await read(), await read(choices[1].settings)]).toEqual(['label-column', '0120', '1100']);
});

test('a row whose name several pictures have is asked about', async () => {
  const files = [...pictures('a/5.jpg', 'b/5.jpg', 'a/6.jpg'), file('t.csv', 'file,label\n5.jpg,1\n6.jpg,2')];
  const names = ({ samples }: ReadResult) => samples.map(({ name }) => name).join(' ');
  expect(await byChoice(files, 'namesakes', names)).toEqual(['a/6.jpg', 'a/5.jpg a/6.jpg', 'b/5.jpg a/6.jpg']);
});

test('a new label does not choose among the pictures of one name', async () => {
  const files = [
    ...pictures('low/5.jpg', 'high/5.jpg', 'low/6.jpg'),
    file('t.csv', 'file,label\n5.jpg,high\n6.jpg,low'),
  ];
  const kinds = async (partial) => (await readSamples(files, { partial })).questions.map(({ kind }) => kind);
  expect([await kinds(false), await kinds(true)]).toEqual([[], ['namesakes']]);
});
