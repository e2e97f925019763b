import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listZip } from '../files/zip/read';
import { readSamples } from './read-samples';
import { allPictures, file, pictures, workbook, zipped } from './testing/files';
import { openSheets } from './tables/open-sheets';
import { expectDamaged, mutated } from './testing/mutations';

const PICTURES = pictures('a.jpg', 'b.jpg', '1.jpg');
const word = fc.oneof(
  fc.constantFrom(
    'a.jpg',
    'b',
    '1',
    '2,5',
    '1.250',
    '-3',
    '1e300',
    '1e-300',
    '3-9',
    '70+',
    'Oct-19',
    'mild',
    '',
    'file',
    'label',
    'train',
    '"',
    '__proto__',
    'x/a.jpg',
  ),
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.double().map(String),
);

/** Any input gives samples on their scale, and no picture goes missing. Only a limit refuses the whole call. */
async function survives(input: File, given = PICTURES) {
  const result = await readSamples([...given, input]).catch((error) => {
    expect(error).toMatchObject({ name: 'RungError', code: 'limit' });
  });
  if (!result) return;
  expect(result.samples.filter(({ level }) => !result.scale.levels[level])).toEqual([]);
  expect(result.samples.length + result.unlabelled.length).toBeGreaterThanOrEqual(given.length);
  expect(result.problems.filter(({ file, message }) => !file || !message)).toEqual([]);
}

test('tables of likely and unlikely cells', async () => {
  const tables = fc.tuple(
    fc.array(fc.array(word, { maxLength: 4 }), { maxLength: 8 }),
    fc.constantFrom(',', ';', '\t', ' '),
  );
  await fc.assert(
    fc.asyncProperty(tables, ([rows, separator]) =>
      survives(file('t.csv', rows.map((row) => row.join(separator)).join('\n'))),
    ),
  );
});

test('any labels in a clean table', async () => {
  await fc.assert(
    fc.asyncProperty(word, word, word, (a, b, c) => survives(file('t.tsv', `a.jpg\t${a}\nb.jpg\t${b}\n1.jpg\t${c}`))),
  );
});

test('JSON of any shape', async () => {
  const key = fc.oneof(word, fc.constantFrom('data', 'annotations', 'result', 'value', 'columns', 'choices'));
  const values = fc.anything({ key, values: [word, fc.integer(), fc.constant(null)], maxKeys: 3 });
  await fc.assert(fc.asyncProperty(values, (value) => survives(file('t.json', JSON.stringify(value)))));
});

test('damaged tables, workbooks and zips', async () => {
  const table = 'file,label\na.jpg,1\nb.jpg,2\n';
  const tables = [Buffer.from(table), Buffer.from(table, 'utf16le'), workbook({ A: [['a.jpg', 1]] })];
  await fc.assert(fc.asyncProperty(mutated(tables), (bytes) => survives(file('t.csv', bytes))));
  const zips = ([0, 6] as const).map((level) => zipped({ 't.csv': table, ...allPictures('1/c.jpg') }, level));
  await fc.assert(fc.asyncProperty(mutated(zips), (bytes) => survives(file('x.zip', bytes))));
});

// `readSamples` turns these refusals into problems, which have no code.
test('a damaged table, workbook or zip is refused with the right code', async () => {
  const table = 'file,label\na.jpg,1\nb.jpg,2\n';
  const tables = [Buffer.from(table, 'utf16le'), Buffer.from('[{"file":"a.jpg"}]'), workbook({ A: [['a.jpg', 1]] })];
  const openTable = async (bytes) =>
    void (await openSheets(new Blob([bytes]), 't.csv', () => [0], {}).catch(expectDamaged));
  await fc.assert(fc.asyncProperty(mutated(tables), openTable));
  const zips = ([0, 6] as const).map((level) => zipped({ 't.csv': table, ...allPictures('1/c.jpg') }, level));
  const openZip = async (bytes) => {
    const entries = await listZip(new Blob([bytes]), 'x.zip').catch(expectDamaged);
    for (const entry of entries ?? []) await entry.bytes().catch(expectDamaged);
  };
  await fc.assert(fc.asyncProperty(mutated(zips), openZip));
});

test('any paths', async () => {
  const paths = fc.array(
    fc.array(word, { maxLength: 3 }).map((folders) => [...folders, 'p.jpg'].join('/')),
    { maxLength: 5 },
  );
  await fc.assert(fc.asyncProperty(paths, (list) => survives(file('q.jpg'), pictures(...list))));
});

test.each([' ', '"', ',', '1', '[', '\r', 'a.', '\n'])('a long run of %j', async (run) => {
  await survives(file('t.csv', `a.jpg,1\nb.jpg,${run.repeat(100_000)}x`));
});
