import { describe, expect, test } from 'vitest';
import { withChoice } from '../choices';
import { readSamples } from '../read-samples';
import { file, labelled, messages, pictures, readBeside, workbook } from '../testing/files';

const CLEAN = 'file,label\nb.jpg,3\na.jpg,1\nc.jpg,2\n';
const ROWS = [
  ['b.jpg', 3],
  ['a.jpg', 1],
  ['c.jpg', 2],
] as [string, number][];
const lines = (row: (name: string, label: number, i: number) => string) =>
  ROWS.map(([name, label], i) => row(name, label, i)).join('\n');
const records = ROWS.map(([file, label]) => ({ file, label }));
const json = JSON.stringify;

const SAME: Record<string, string | Uint8Array> = {
  'clean.csv': CLEAN,
  'semicolons.csv': CLEAN.replaceAll(',', ';'),
  'tabs.tsv': CLEAN.replaceAll(',', '\t'),
  'bars.txt': CLEAN.replaceAll(',', '|'),
  'spaces.txt': lines((name, label) => `${name}   ${label}`),
  'windows.csv': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'old-mac.csv': CLEAN.replaceAll('\n', '\r'),
  'utf-16.txt': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'utf-16-without-mark.csv': Buffer.from(CLEAN, 'utf16le').swap16(),
  'separator-line.csv': `sep=;\n${CLEAN.replaceAll(',', ';')}`,
  'title.csv': `Ripeness study,\nExported,2024-05-01\n\n${CLEAN}`,
  'no-header.csv': lines((name, label) => `${name},${label}`),
  'label-first.csv': lines((name, label) => `${label},${name}`),
  'title-no-header.csv': `My labels\n${lines((name, label) => `${name},${label}`)}`,
  'empty-rows.csv': `\n${CLEAN.replaceAll('\n', '\n,\n\n')}`,
  'footer.csv': `${CLEAN}\n# checked twice, by me\nEnd of list\n`,
  'two-joined.csv': CLEAN.replace('a.jpg', 'file,label\na.jpg'),
  'padded.csv': `file , label\n${lines((name, label) => ` ${name} , "${label}"`)}`,
  'index.csv': `,file,wear\n${lines((name, label, i) => `${i},${name},${label}`)}`,
  'index-no-header.csv': lines((name, label, i) => `${i},${name},${label}`),
  'counting-header.csv': `0,1\n${lines((name, label) => `${name},${label}`)}`,
  'r.txt': `"file" "label"\n${lines((name, label, i) => `"${i + 1}" "${name}" ${label}`)}`,
  'many-columns.csv': `id,width,Image Name,age,Severity,notes\n${lines((name, label, i) => `${i},640,${name},${40 + i},${label},"a, b"`)}`,
  'other-language.csv': `Bild;Ort;Reife\n${lines((name, label, i) => `${name};${['Köln', 'Ulm', 'Bonn'][i]};${label},0`)}`,
  'floats.csv': `file,label\n${lines((name, label) => `${name},${label}.0`)}`,
  'one-hot.csv': 'filename, 1, 2, 3\nb.jpg, 0, 0, 1\na.jpg, 1, 0, 0\nc.jpg, 0, 1, 0',
  'no-endings.csv': CLEAN.replaceAll('.jpg', ''),
  'other-endings.csv': CLEAN.replaceAll('.jpg', '.png'),
  'capitals.csv': CLEAN.toUpperCase(),
  'windows-paths.csv': `file,label\n${lines((name, label) => `C:\\Users\\me\\My Pictures\\${name},${label}`)}`,
  'absolute-paths.csv': `file,label\n${lines((name, label) => `/home/me/data/${name},${label}`)}`,
  'addresses.csv': `url,label\n${lines((name, label) => `https://example.org/x%20y/${name}?size=2,${label}`)}`,
  'records.json': json(records, null, 2),
  'wrapped.json': json({ version: 1, annotations: records }),
  'python.json': json(records).replace('"label"', '"note":"a NaN","weight":NaN,"label"'),
  'pairs.json': json(ROWS),
  'by-file.json': json(Object.fromEntries(ROWS)),
  'by-label.json': '{"03":["b.jpg"],"01":["a.jpg"],"02":["c.jpg"]}',
  'columns.json': json({ file: ROWS.map(([name]) => name), label: ROWS.map(([, label]) => label) }),
  'pandas.json': json({ file: { 0: 'b.jpg', 1: 'a.jpg', 2: 'c.jpg' }, label: { 0: 3, 1: 1, 2: 2 } }),
  'pandas-index.json': json({ ...records }),
  'pandas-split.json': json({ columns: ['file', 'label'], index: [0, 1, 2], data: ROWS }),
  'metadata.jsonl': lines((name, label) => json({ file_name: name, meta: { label } })),
  'label-studio.json': json(
    ROWS.map(([name, rating], id) => ({
      id,
      data: { image: `/data/upload/7/0a1b2c3d-${name}` },
      annotations: [
        { result: [{ from_name: 'stars', type: 'rating', value: { rating } }] },
        { was_cancelled: true, result: [{ from_name: 'stars', value: { rating: 9 } }] },
      ],
    })),
  ),
  'label-studio.csv': `annotation_id,annotator,choice,id,image,lead_time\n${lines((name, label, i) => `${i},1,${label},${i},/data/local-files/?d=set/${name},2.${i}`)}`,
  'book.xlsx': workbook({
    Notes: [['Read me', 'first']],
    Labels: [['Study'], [], [null, 'file', 'label'], ...ROWS.map((row) => [null, ...row])],
  }),
};

test.each(Object.keys(SAME))('%s reads as the clean table does', async (name) => {
  const result = await readBeside(SAME[name], {}, name);
  expect(messages(result)).toEqual([]);
  expect(labelled(result)).toEqual(['b.jpg=3', 'a.jpg=1', 'c.jpg=2']);
});

test('tells how a table was read', async () => {
  const { tables, labels } = await readBeside(
    'Study\nfile;patient_id;grade;split\na.jpg;007;1;train\nb.jpg;8;2;val\nd.jpg;9;2;test',
  );
  expect(labels).toEqual({ from: 'table' });
  expect(tables).toMatchObject([
    {
      format: 'text',
      encoding: 'utf-8',
      separator: ';',
      headerRow: 2,
      fileColumn: 0,
      subjectColumn: 1,
      labelColumns: [2],
      splitColumn: 3,
      rows: 3,
      matched: 2,
    },
  ]);
  expect(tables[0].preview[0]).toEqual(['a.jpg', '007', '1', 'train']);
});

test('reads decimal commas and negative numbers', async () => {
  const result = await readBeside('a.jpg;-0,5\nb.jpg;−1\nc.jpg;0,5');
  expect(result.scale.levels.map(({ value }) => value)).toEqual([-1, -0.5, 0, 0.5]);
  expect(result.samples.map(({ level }) => level)).toEqual([1, 0, 3]);
});

test('turns the dates of a workbook back into ranges', async () => {
  const rows = [
    ['a.jpg', new Date('2024-09-03')],
    ['b.jpg', new Date('2019-10-01')],
    ['c.jpg', '20-29'],
  ];
  const result = await readBeside(workbook({ Ages: rows }), {}, 'ages.xlsx');
  expect(labelled(result)).toEqual(['a.jpg=3-9', 'b.jpg=10-19', 'c.jpg=20-29']);
  expect(result.notes).toHaveLength(2);
});

describe('old encodings', () => {
  const encoded = (text: string, word: string, bytes: number[]) =>
    Buffer.from(text.replaceAll(word, String.fromCharCode(...bytes)), 'latin1');
  const WORDS: [string, string, number[]][] = [
    ['windows-1252', 'é', [0xe9]],
    ['macintosh', 'é', [0x8e]],
    ['windows-1250', 'ż', [0xbf]],
    ['windows-1251', 'я', [0xff]],
    ['shift_jis', '写真', [0x8e, 0xca, 0x90, 0x5e]],
    ['gb18030', '轻度', [0xc7, 0xe1, 0xb6, 0xc8]],
    ['big5', '輕度', [0xbb, 0xb4, 0xab, 0xd7]],
    ['euc-kr', '낮음', [0xb3, 0xb7, 0xc0, 0xbd]],
  ];

  describe.each([
    ['a label', 'file,label\na.jpg,1 #\nb.jpg,2 #', ['a.jpg', 'b.jpg'], ['a.jpg=1 #', 'b.jpg=2 #']],
    ['one file name', 'file,label\na.jpg,1\n#.jpg,2', ['a.jpg', '#.jpg'], ['a.jpg=1', '#.jpg=2']],
    ['every file name', '#a,1\n#b,2', ['#a.jpg', '#b.jpg'], ['#a.jpg=1', '#b.jpg=2']],
  ])('in %s', (place, table, names, expected) => {
    test.each(WORDS)('%s is read right, or after one answer', async (encoding, word, bytes) => {
      const filled = (texts: string[]) => texts.map((text) => text.replace('#', word));
      const files = [...pictures(...filled(names)), file('labels.csv', encoded(table, '#', bytes))];
      const first = await readSamples(files);
      const question = first.questions.find(({ kind }) => kind === 'encoding');
      expect(question === undefined).toBe(encoding === 'windows-1252' && place !== 'a label');
      const choice = question?.choices.find(({ label }) => label.endsWith(`(${encoding})`));
      const result = choice ? await readSamples(files, withChoice({}, choice)) : first;
      expect([labelled(result), result.problems]).toEqual([filled(expected), []]);
    });
  });

  test('text that is not used raises no question', async () => {
    const result = await readBeside(encoded('file,label,notes\na.jpg,1,#\nb.jpg,2,x\nc.jpg,2,y', '#', [0x8e]));
    expect([labelled(result), result.problems]).toEqual([['a.jpg=1', 'b.jpg=2', 'c.jpg=2'], []]);
  });

  test('an answer that the bytes do not fit is asked about again, and an unknown one is refused', async () => {
    const table = encoded('a.jpg,1 #\nb.jpg,2 #\nc.jpg,2 #', '#', [0xe9]);
    expect((await readBeside(table, { table: { encoding: 'utf-8' } })).questions[0].kind).toBe('encoding');
    expect(messages(await readBeside(table, { table: { encoding: 'x' } }))[0]).toMatch(/no known encoding/);
  });

  test('the dash of windows-1252 makes a range', async () => {
    const result = await readBeside(Buffer.from('a.jpg,0\x962\nb.jpg,3\x969\nc.jpg,10+', 'latin1'));
    expect(result.scale.levels[1]).toEqual({ label: '3–9', min: 3, max: 9 });
  });
});

describe('an ambiguous table gives a question, and each choice settles it', () => {
  const CASES = [
    ['label-column', 'file,firmness,colour\na.jpg,1,5\nb.jpg,2,6\nc.jpg,2,7', ['a.jpg=5', 'b.jpg=6', 'c.jpg=7']],
    [
      'file-column',
      'before,after,label\na.jpg,b.jpg,1\nb.jpg,c.jpg,2\nc.jpg,a.jpg,3',
      ['b.jpg=1', 'c.jpg=2', 'a.jpg=3'],
    ],
    ['decimal', 'a.jpg;1,250\nb.jpg;1,500\nc.jpg;1,750', ['a.jpg=1250', 'b.jpg=1500', 'c.jpg=1750']],
    ['outlier', 'a.jpg,1\nb.jpg,2\nc.jpg,99', ['a.jpg=1', 'b.jpg=2', 'c.jpg=99']],
    ['ratings', 'a.jpg,1\na.jpg,1\na.jpg,4\nb.jpg,3\nc.jpg,4', ['a.jpg=2', 'b.jpg=3', 'c.jpg=4']],
    [
      'encoding',
      Buffer.from('a.jpg,1 \x8e\nb.jpg,2 \x8e\nc.jpg,2 \x8e', 'latin1'),
      ['a.jpg=1 é', 'b.jpg=2 é', 'c.jpg=2 é'],
    ],
    [
      'sheet',
      workbook({ Old: ROWS, New: ROWS.map(([name, label]) => [name, label + 1]) }),
      ['b.jpg=4', 'a.jpg=2', 'c.jpg=3'],
    ],
  ] as const;

  test.each(CASES)('%s', async (kind, table, second) => {
    const result = await readBeside(table);
    expect(result.questions.map((question) => question.kind)).toEqual([kind]);
    expect(result.problems[0]).toMatchObject({ file: 'labels.csv', question: kind });
    const [kept, changed] = await Promise.all(
      result.questions[0].choices.slice(0, 2).map((choice) => readBeside(table, withChoice({}, choice))),
    );
    expect([labelled(kept), labelled(changed)]).toEqual([labelled(result), second]);
    expect([...kept.problems, ...changed.problems]).toEqual([]);
  });
});

describe('a broken table names the cause', () => {
  test.each([
    ['file,label\na.jpg,3,5\nb.jpg,2\nc.jpg,1', /Row 2 of labels.csv has more cells/],
    ['a.jpg,3,5\nb.jpg,2\nc.jpg,1', /Row 1 of labels.csv has more cells/],
    ['file,label\na.jpg,1\nb.jpg,"2\nc.jpg,1', /stray quotation mark in row 3/],
    ['file,label\na.jpg,1\nb.jpg,N/A\nc.jpg,2', /Row 3 of labels.csv gives b.jpg no label/],
    ['file,label\na.jpg,1\nb.jpg,too\nc.jpg,3', /gives b.jpg the label "too", which does not fit/],
    ['file,label\na.jpg,1\n,2\nc.jpg,3', /Row 3 of labels.csv names no file/],
    ['file,label,split\na.jpg,1,train\nb.jpg,2,holdout', /the split "holdout"/],
    ['a.jpg\nb.jpg', /no column that names the pictures, with a column of labels/],
    ['[{"file":"a.jpg","label":', /not valid JSON/],
    ['{"file":"a.jpg","label":1}\n{"file":"b.jpg","label":2}\n{"file":"c.j', /not valid JSON in line 3/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /old or a locked Excel file/],
    [workbook({ A: ROWS }).slice(0, 300), /damaged, cut short/],
  ])('%#', async (table, cause) => {
    expect(messages(await readBeside(table)).join('\n')).toMatch(cause);
  });

  test('a column that is not there', async () => {
    const result = await readBeside(CLEAN, { table: { labelColumn: 'age' } });
    expect(messages(result)).toContain('labels.csv has no column "age". Its columns are "file", "label".');
    expect(result.samples).toEqual([]);
  });
});
