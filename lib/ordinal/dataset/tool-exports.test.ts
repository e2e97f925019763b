/** Names, splits and tables in the shapes that data sets and tools give them. */
import { describe, expect, test } from 'vitest';
import { withChoice } from './choices';
import { readSamples } from './read-samples';
import {
  allPictures,
  file,
  labelled,
  messages,
  pictures,
  readBeside,
  workbook,
  zipInCodePage,
  zipped,
} from './testing/files';

const splits = ({ samples }) => samples.map(({ name, split }) => `${name}:${split}`);

describe('CVAT', () => {
  const cvat = (...tags: string[]) =>
    `<?xml version="1.0"?><annotations>${tags.map((tag, i) => `<image id="${i}" name="${'abc'[i]}.jpg" width="9">${tag}</image>`).join('')}</annotations>`;
  const tag = (label: string, inside = '') => `<tag label="${label}" source="manual">${inside}</tag>`;
  const read = (text: string) => readBeside(text, {}, 'annotations.xml');

  test('tags are labels, and two on a picture are a problem', async () => {
    const result = await read(cvat(tag('low'), tag('high'), tag('low') + tag('high')));
    expect(labelled(result)).toEqual(['a.jpg=low', 'b.jpg=high']);
    expect(result.problems).toMatchObject([{ file: 'c.jpg', message: expect.stringContaining('more than one label') }]);
  });

  test('an attribute is the label where every tag is the same', async () => {
    const result = await read(
      cvat(...[2, 0, 1].map((grade) => tag('leaf', `<attribute name="severity">${grade}</attribute>`))),
    );
    expect(labelled(result)).toEqual(['a.jpg=2', 'b.jpg=0', 'c.jpg=1']);
  });

  test('other XML says what it lacks', async () => {
    expect(messages(await read(cvat('<polyline label="leaf"/>')))[0]).toMatch(
      /^annotations.xml is XML, but holds no tags/,
    );
    expect(messages(await read('<annotations><image'))[0]).toMatch(/^annotations.xml is not valid XML/);
  });
});

test.each([
  ['t.csv', 'file,label\n', 'only its headings'],
  ['t.csv', '\ufeffImage;Grade\r\n;\r\n', 'only its headings'],
  ['t.xlsx', workbook({ Sheet: [['file', 'label']] }), 'only its headings'],
  ['t.json', '[]', 'is empty'],
])('%s with no rows says so', async (name, content, cause) => {
  expect(messages(await readBeside(content, {}, name))).toEqual([expect.stringContaining(cause)]);
});

describe('files with longer names than in the table', () => {
  const read = (table: string, ...names: string[]) => readSamples([...pictures(...names), file('t.csv', table)]);

  test.each([
    ['face.11.a_1.jpg', 'face.12.a_2.jpg'],
    ['crop-a_1.png', 'crop-a_2.png'],
    ['a_1_jpg.rf.9c1f.jpg', 'a_2_jpg.rf.77aa.jpg'],
  ])('%s is found, with a note', async (...names) => {
    const result = await read('file,label\na_1.jpg,1\na_2.jpg,2', ...names);
    expect([labelled(result), result.problems]).toEqual([[`${names[0]}=1`, `${names[1]}=2`], []]);
    expect(result.notes).toEqual([expect.stringContaining(`"a_1.jpg" was taken to mean "${names[0]}"`)]);
  });

  test('two faces of one photo are told apart by their ids', async () => {
    const result = await read('file,face_id,label\na.jpg,12,1\na.jpg,11,2', 'face.11.a.jpg', 'face.12.a.jpg');
    expect(labelled(result)).toEqual(['face.12.a.jpg=1', 'face.11.a.jpg=2']);
  });

  test('a missing picture does not pass its label on', async () => {
    const result = await read('file,label\n1.jpg,1\n2.jpg,2\n3.jpg,3', 'leaf_1.jpg', '2.jpg', '3.jpg');
    expect(labelled(result)).toEqual(['2.jpg=2', '3.jpg=3']);
  });
});

describe('splits', () => {
  test.each([
    ['a. Training Set', 'b. Testing Set'],
    ['1_train', '2_test'],
    ['eyes_train', 'eyes_test'],
  ])('pictures of one name in "%s" and "%s" get the rows of their own table', async (train, other) => {
    const result = await readSamples([
      ...pictures(`${train}/e1.jpg`, `${train}/e2.jpg`, `${other}/e1.jpg`),
      file('truth/a. Grading_Training Labels.csv', 'name,grade\ne1,0\ne2,1'),
      file('truth/testLabels.csv', 'name,grade\ne1,2\ne2,2'),
    ]);
    expect(labelled(result)).toEqual([`${train}/e1.jpg=0`, `${train}/e2.jpg=1`, `${other}/e1.jpg=2`]);
    expect(result.samples.map(({ split }) => split)).toEqual(['train', 'train', 'test']);
    expect(messages(result)).toEqual([
      expect.stringMatching(/Row 3 of truth\/testLabels.csv .* not among the pictures/),
    ]);
  });

  test('tables name them among other words, but not alone', async () => {
    const tables = [file('faces_train.csv', 'a.jpg,1\nb.jpg,2'), file('Label_Faces_valid.csv', 'c.jpg,2')];
    const files = pictures('a.jpg', 'b.jpg', 'c.jpg');
    expect(splits(await readSamples([...files, ...tables]))).toEqual([
      'a.jpg:train',
      'b.jpg:train',
      'c.jpg:validation',
    ]);
    expect(splits(await readSamples([...files, tables[1]]))).toEqual(['c.jpg:undefined']);
  });

  test('a level may have such a word in its name', async () => {
    const result = await readSamples(pictures('test tube/a.jpg', 'train station/b.jpg'));
    expect([result.scale.levels.length, splits(result)[0]]).toEqual([2, 'test tube/a.jpg:undefined']);
  });
});

describe('zips', () => {
  test('`../` and a leading slash are ordinary', async () => {
    const result = await readSamples([
      file('x.zip', zipped(allPictures('../../set/1/a.jpg', '..\\set\\2\\b.jpg', '/set/3/c..jpg'))),
    ]);
    expect([labelled(result), result.problems]).toEqual([['set/1/a.jpg=1', 'set/2/b.jpg=2', 'set/3/c..jpg=3'], []]);
  });

  test.each([
    ['Simplified Chinese', '\xc7\xe1\xb6\xc8', '轻度'],
    ['Japanese', '\x8c\x79\x93\x78', '軽度'],
    ['Cyrillic, DOS', '\xe1\xab\xa0\xa1\xeb\xa9', 'слабый'],
    ['Western European, DOS', 'gr\x81n', 'grün'],
  ])('names in the code page for %s are asked about, and each choice shows its text', async (language, bytes, text) => {
    const files = [file('x.zip', zipInCodePage(`1 ${bytes}/a.jpg`, '2/b.jpg'))];
    const [{ kind, choices }] = (await readSamples(files)).questions;
    const choice = choices.find(({ label }) => label === `1 ${text}/a.jpg (${language})`);
    const result = await readSamples(files, withChoice({}, choice));
    expect([kind, result.scale.levels[0].label, result.problems]).toEqual(['zip-encoding', `1 ${text}`, []]);
  });

  test('an unknown encoding is refused', async () => {
    await expect(readSamples([], { zipEncoding: 'elvish' })).rejects.toMatchObject({ code: 'bad-input' });
  });
});
