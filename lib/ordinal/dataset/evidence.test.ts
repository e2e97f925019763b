import { describe, expect, test } from 'vitest';
import { scaleFromLabels } from '../scale/from-labels';
import { range } from '../math/numbers';
import { withChoice } from './choices';
import { readSamples } from './read-samples';
import { file, labelled, messages, pictures } from './testing/files';

/** A table of these columns, beside a picture for each row. */
function readColumns(columns: Record<string, unknown[]>, options = {}) {
  const names = Object.values(columns)[0].map((_, i) => `p${i}.jpg`);
  const lines = names.map((name, i) => [name, ...Object.values(columns).map((cells) => cells[i])].join(';'));
  const table = file('t.csv', [['file', ...Object.keys(columns)].join(';'), ...lines].join('\n'));
  return readSamples([...pictures(...names), table], options);
}

const GRADES = [0, 2, 1, 4, 3, 2];
const WORDS = ['cat', 'dog', 'eel', 'cat', 'dog', 'eel'];
const NUMBERS = [411, 358, 305, 252, 199, 146];
const FLAGS = ['True', 'False', 'False', 'True', 'False', 'True'];
const SAME = [1, 1, 1, 1, 1, 1];
const BANDS = ['(0, 2)', '(4, 6)', '(38, 43)', '(38, 48)', '35', 'None'];

describe.each([
  ['as written', (columns) => columns],
  ['in reverse', (columns) => Object.fromEntries(Object.entries(columns).reverse())],
])('with the columns %s', (_, arrange) => {
  test.each([
    ['age', { age: BANDS, gender: WORDS, x: NUMBERS, y: NUMBERS, dx: GRADES, dy: GRADES }],
    ['rot', { rot: GRADES, x_min: NUMBERS, y_min: NUMBERS, width: NUMBERS }],
    ['y', { y: GRADES, size: NUMBERS }],
    ['DR', { quality: SAME, DR: GRADES }],
    ['boneage', { id: range(6), boneage: NUMBERS, male: FLAGS }],
    ['months', { months: NUMBERS, smoker: FLAGS, treated: [0, 1, 1, 1, 0, 0] }],
    ['label', { label: [0, 1, 1, 0, 1, 0], weight: NUMBERS }],
    ['years', { sex: [1, 2, 2, 1, 3, 1], years: NUMBERS }],
    ['Severity', { age: NUMBERS, Severity: GRADES }],
  ])('%s is the label, with no question', async (column, columns) => {
    const { source, questions } = await readColumns(arrange(columns));
    expect(source).toBe(`The labels come from the column "${column}" of t.csv.`);
    expect(questions.filter(({ kind }) => kind === 'label-column')).toEqual([]);
  });

  test.each([
    ['skin_scale', 'label', { label: WORDS, skin_scale: GRADES }],
    ['label', 'type', { label: WORDS, type: GRADES }],
    ['quality', 'age', { age: NUMBERS, quality: GRADES }],
    ['spots', 'label', { label: SAME, spots: GRADES }],
  ])('%s is taken, and %s is asked about', async (taken, other, columns) => {
    const { choices } = (await readColumns(arrange(columns))).questions.find(({ kind }) => kind === 'label-column');
    expect(choices.map(({ label }) => label)).toEqual([taken, other, 'Leave this table out']);
  });
});

test('labels that are known to be levels are evidence', async () => {
  const { source, questions } = await readColumns(
    { kind: WORDS, size: NUMBERS },
    { knownLevels: ['Cat', 'Dog', 'Eel'] },
  );
  expect([source, questions.map(({ kind }) => kind)]).toEqual([expect.stringContaining('"kind"'), []]);
});

describe('folders', () => {
  const crossed = (outer: unknown[], inner: unknown[]) =>
    pictures(...outer.flatMap((a) => inner.flatMap((b) => [`${a}/${b}/1.jpg`, `${a}/${b}/2.jpg`])));
  const levels = async (files: File[], options = {}) =>
    (await readSamples(files, options)).scale.levels.map(({ label }) => label).join();

  test.each([[[111, 112]], [[0, 1]], [['m', 'f']], [['fold 1', 'fold 2', 'fold 3']], [[2023, 2024, 2025]]])(
    'ages win over %j, inside or outside',
    async (codes) => {
      const ages = [15, 16, 17, 18];
      expect([await levels(crossed(ages, codes)), await levels(crossed(codes, ages))]).toEqual([
        ages.join(),
        ages.join(),
      ]);
    },
  );

  test('two sets of numbers are a question, and numbered subjects do not beat two levels', async () => {
    const files = pictures('1/101/a.jpg', '1/102/a.jpg', '1/103/a.jpg', '2/104/a.jpg', '2/105/a.jpg');
    expect([await levels(files), (await readSamples(files)).questions[0].kind]).toEqual(['1,2', 'labels']);
  });

  test('one that is named like a known level labels its pictures', async () => {
    const knownLevels = ['green', 'Yellow'];
    expect(await levels(pictures('yellow/a.jpg'))).toBe('');
    expect(await levels(pictures('yellow/a.jpg'), { knownLevels })).toBe('yellow');
    expect(await levels(crossed(['yellow'], ['Monday', 'Friday']), { knownLevels })).toBe('yellow');
  });

  test('a table of the pictures outside them adds to them', async () => {
    const table = file('t.csv', 'c.jpg,moderate\nd.jpg,severe');
    const result = await readSamples([...pictures('mild/a.jpg', 'severe/b.jpg', 'c.jpg', 'd.jpg'), table]);
    expect([labelled(result).sort(), result.problems]).toEqual([
      ['c.jpg=moderate', 'd.jpg=severe', 'mild/a.jpg=mild', 'severe/b.jpg=severe'],
      [],
    ]);
  });

  test('level folders beat a table of sizes, and that is asked about', async () => {
    const files = [...pictures('1/a.jpg', '1/b.jpg', '2/c.jpg'), file('t.csv', 'file,width\na,640\nb,320\nc,960')];
    const result = await readSamples(files);
    expect(labelled(result)).toEqual(['1/a.jpg=1', '1/b.jpg=1', '2/c.jpg=2']);
    expect(result.source).toBe(`The labels come from the folders' names ("1", "2").`);
    expect(labelled(await readSamples(files, withChoice({}, result.questions[0].choices[1])))[0]).toBe('1/a.jpg=640');
  });
});

describe('several columns', () => {
  test('a one-hot row with two ones is a problem, and the rest are read', async () => {
    const columns = { severe: [0, 0, 1, 0, 0], mild: [1, 0, 0, 1, 1], moderate: [0, 1, 0, 0, 1] };
    for (const options of [{}, { table: { labelColumn: [1, 2, 3] } }]) {
      const result = await readColumns(columns, options);
      expect(labelled(result)).toEqual(['p0.jpg=mild', 'p1.jpg=moderate', 'p2.jpg=severe', 'p3.jpg=mild']);
      expect(messages(result)).toEqual([
        'Row 6 of t.csv gives p4.jpg more than one label: "mild", "moderate". Keep one.',
      ]);
    }
  });

  test.each(['#', 'votes_#', '# stars', 'c#'])('counts of votes headed like "%s" give their mean', async (heading) => {
    const counts = [
      [8, 1, 0],
      [2, 8, 3],
      [0, 1, 7],
    ];
    const result = await readColumns(
      Object.fromEntries(counts.map((cells, i) => [heading.replace('#', `${i + 1}`), cells])),
    );
    expect(result.samples.map(({ level, value }) => [level, value])).toEqual([
      [0, 1.2],
      [1, 2],
      [2, 2.7],
    ]);
    expect([result.scale.levels.length, result.problems]).toEqual([3, []]);
  });

  test.each(['about 3', '#REF!'])('a row of totals and the count %s leave the other votes as they are', async (bad) => {
    const rows = ['a,8,2,0', 'b,2,8,0', 'c,0,1,9', `d,${bad},1,0`, 'Total,13,12,9'];
    const table = file('t.csv', ['file,votes 1,votes 2,votes 3', ...rows].join('\n'));
    const { samples, unlabelled } = await readSamples([...pictures('a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'), table]);
    expect([samples.map(({ value }) => value), unlabelled.map(({ name }) => name)]).toEqual([
      [1.2, 1.8, 2.9],
      ['d.jpg'],
    ]);
  });

  test('a picture with no vote has no label', async () => {
    const result = await readColumns({ 1: [200, 0, 1], 2: [10, 0, 1], 3: [0, 0, 8] });
    expect(result.unlabelled.map(({ name }) => name)).toEqual(['p1.jpg']);
  });

  test('numbered columns that agree are raters, and that is asked about', async () => {
    const columns = { 1: [1, 5, 3], 2: [1, 4, 3], 3: [2, 5, 3] };
    const result = await readColumns(columns, { ratings: 'median' });
    expect([labelled(result), result.questions[0].kind]).toEqual([['p0.jpg=1', 'p1.jpg=5', 'p2.jpg=3'], 'votes']);
    const voted = await readColumns(columns, withChoice({}, result.questions[0].choices[1]));
    expect([voted.samples.map(({ value }) => value), voted.problems]).toEqual([[2.25, 2, 2], []]);
  });

  test('the question about ratings says that a tie goes up', async () => {
    const result = await readColumns({ 'rater 1': [1, 3], 'rater 2': [2, 3] });
    expect([labelled(result)[0], result.questions[0].message]).toEqual([
      'p0.jpg=2',
      expect.stringContaining('the higher level'),
    ]);
  });

  test('a median of words takes the known order, and under a guessed one only a majority counts', async () => {
    const columns = { 'rater 1': ['calf', 'cow'], 'rater 2': ['heifer', 'calf'], 'rater 3': ['cow', 'cow'] };
    const known = await readColumns(columns, { knownLevels: ['calf', 'heifer', 'cow'] });
    expect(labelled(known)).toEqual(['p0.jpg=heifer', 'p1.jpg=cow']);
    const guessed = await readColumns(columns);
    expect(labelled(guessed)).toEqual(['p1.jpg=cow']);
    expect(messages(guessed).at(-1)).toMatch(/^p0\.jpg has labels that differ.*only a guess/);
  });

  test('a column "value" gives the number behind a label, unless the label was corrected', async () => {
    const { samples, problems, notes } = await readColumns({ label: ['0–17', '18–64', '18–64'], value: [17.5, 33, 3] });
    expect([samples.map(({ value }) => value), problems]).toEqual([[17.5, 33, undefined], []]);
    expect(notes).toEqual([expect.stringContaining('outside the label for "p2.jpg"')]);
  });
});

test('a lone word is a slip where the known levels are numbers', () => {
  const { scale } = scaleFromLabels(['4o', '12'], { knownLevels: ['2', '12', '49'] });
  expect(scale.levels.map(({ label }) => label)).toEqual(['12']);
});
