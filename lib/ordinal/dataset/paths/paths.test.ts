import { describe, expect, test } from 'vitest';
import { withChoice } from '../choices';
import { readSamples } from '../read-samples';
import { allPictures, file, labelled, messages, pictures, zipped } from '../testing/files';
import { namePartReader, nameParts } from './name-part';

describe('a folder for each level', () => {
  test('orders 2 before 10, and passes over what systems leave behind', async () => {
    const litter = ['set/.DS_Store', 'set/day 2/Thumbs.db', '__MACOSX/set/day 2/._a.jpg'].map((path) =>
      file(path, 'x'),
    );
    const result = await readSamples([...pictures('set/day 10/b.jpg', 'set/day 2/a.jpg'), ...litter]);
    expect(labelled(result)).toEqual(['set/day 2/a.jpg=day 2', 'set/day 10/b.jpg=day 10']);
    expect([result.samples.map(({ level }) => level), result.problems]).toEqual([[0, 1], []]);
  });

  test('keeps train, val and test as the split', async () => {
    const result = await readSamples(pictures('x/test/low/a.jpg', 'x/Train/high/a.jpg', 'x/val/low/a.jpg'));
    expect(result.samples.map(({ level, split }) => [level, split])).toEqual([
      [0, 'test'],
      [1, 'train'],
      [0, 'validation'],
    ]);
    expect(result.problems).toEqual([]);
  });

  test('a folder named test around everything is no split', async () => {
    const { samples } = await readSamples(pictures('test/1/a.jpg', 'test/2/a.jpg'));
    expect(samples.map(({ split }) => split)).toEqual([undefined, undefined]);
  });

  test('a picture beside the level folders has no label', async () => {
    const result = await readSamples(pictures('set/1/a.jpg', 'set/2/b.jpg', 'set/stray.jpg'));
    expect(labelled(result)).toEqual(['set/1/a.jpg=1', 'set/2/b.jpg=2']);
    expect(messages(result)).toEqual(['set/stray.jpg is in none of the level folders, so it has no label.']);
  });

  test('a single folder is a level only if it is named like one, or if asked', async () => {
    const holiday = await readSamples(pictures('Holiday/a.jpg'));
    expect([holiday.unlabelled.length, holiday.problems]).toEqual([1, []]);
    expect(labelled(await readSamples(pictures('ripe/a.jpg')))).toEqual(['ripe/a.jpg=ripe']);
    const asked = await readSamples(pictures('Holiday/a.jpg'), { labels: { from: 'folder' } });
    expect(labelled(asked)).toEqual(['Holiday/a.jpg=Holiday']);
  });

  test('of folders within folders, those with an order are the levels, and the others can be the subjects', async () => {
    const files = pictures('x/mild/ann/1.jpg', 'x/mild/bo/1.jpg', 'x/severe/cy/1.jpg');
    const result = await readSamples(files, { subject: { from: 'folder' } });
    expect(result.samples.map(({ level, subject }) => [level, subject])).toEqual([
      [0, 'ann'],
      [0, 'bo'],
      [1, 'cy'],
    ]);
    expect(result.questions).toEqual([]);
    const other = await readSamples(files, { labels: { from: 'folder', index: -1 } });
    expect([other.scale.levels.length, other.orderIsGuess]).toEqual([3, true]);
    expect(other.problems).toMatchObject([{ question: 'order' }]);
  });

  test('a table without labels gives the subjects', async () => {
    const result = await readSamples([
      ...pictures('x/1/a.jpg', 'x/2/b.jpg'),
      file('x/who.csv', 'file,subject\na.jpg,ann'),
    ]);
    expect([result.samples.map(({ value, subject }) => [value, subject]), result.problems]).toEqual([
      [
        [1, 'ann'],
        [2, undefined],
      ],
      [],
    ]);
  });

  test('a table that may be about something else is a question', async () => {
    const files = [
      ...pictures('x/low/a.jpg', 'x/low/b.jpg', 'x/high/c.jpg'),
      file('x/info.csv', 'file,weight\na,5\nb,6\nc,7'),
    ];
    const [{ choices }] = (await readSamples(files)).questions;
    expect(labelled(await readSamples(files, withChoice({}, choices[1])))).toContain('x/low/a.jpg=5');
    const result = await readSamples(files, withChoice({}, choices[0]));
    expect([labelled(result), result.problems]).toEqual([
      ['x/high/c.jpg=high', 'x/low/a.jpg=low', 'x/low/b.jpg=low'],
      [],
    ]);
  });

  test('a zip can be a level, as Teachable Machine downloads them', async () => {
    const result = await readSamples(
      ['high', 'low'].map((name) => file(`${name}-samples.zip`, zipped(allPictures(`${name[0]}.jpg`)))),
    );
    expect(labelled(result)).toEqual(['h.jpg=high', 'l.jpg=low']);
  });
});

describe('a label in the file name', () => {
  test.each([
    ['26_1_0_2017.jpg.chip.jpg', '26', '100_0_2_2016.jpg.chip.jpg', '100'],
    ['001A02.JPG', '02', '082A31b.JPG', '31'],
    ['john_smith_25.jpg', '25', 'cher_7.5.jpg', '7.5'],
    ['t_4_a.png', '4', 't_-12_b.png', '-12'],
    ['img-4.png', '4', 'img-12.png', '12'],
    ['age_3-9_001.jpg', '3-9', 'age_70+_002.jpg', '70+'],
    ['leaf_low_01.jpg', 'low', 'leaf_very_high_02.jpg', 'very_high'],
    ['p1-mild-left.jpg', 'mild', 'p22-severe-right.jpg', 'severe'],
    ['ripe12.jpg', 'ripe', 'unripe3.jpg', 'unripe'],
    ['001A02.JPG', '02', 'IMG_1234.JPG', undefined],
    ['26_1.jpg', '26', 'IMG_1234.JPG', undefined],
  ])('%s with %s picked reads %s as %s', (example, pick, name, label) => {
    expect(namePartReader({ from: 'name', example, pick })(`folder/${name}`)).toBe(label);
  });

  test('a pick that is unclear or absent is refused', () => {
    expect(() => namePartReader({ from: 'name', example: '1_1.jpg', pick: '1' })).toThrow(/more than once/);
    expect(() => namePartReader({ from: 'name', example: 'a_123.jpg', pick: '2' })).toThrow(/not a part/);
  });

  test('the parts of an example give the label and the subject', async () => {
    const [subject, , labels] = nameParts('faces/7x02.jpg');
    const result = await readSamples(pictures('7x02.jpg', '8x03.jpg', 'other.jpg'), { labels, subject });
    expect(result.samples).toMatchObject([
      { value: 2, subject: '7' },
      { value: 3, subject: '8' },
    ]);
    expect(result.problems).toMatchObject([{ file: 'other.jpg' }]);
  });

  test('names like those of UTKFace are read, and asked about', async () => {
    const result = await readSamples(
      pictures('UTK/26_1_0_20170116174525125.jpg.chip.jpg', 'UTK/1_0_3_20161220222308131.jpg'),
    );
    expect(result.samples.map(({ value }) => value)).toEqual([1, 26]);
    expect(result.problems).toMatchObject([{ question: 'labels' }]);
  });

  test('a Teachable Machine project', async () => {
    const project = zipped({
      'manifest.json': '{"type":"image"}',
      ...allPictures('Class 10-!-0.jpg', 'Class 2-!-0.jpg'),
    });
    const result = await readSamples([file('project.tm', project)]);
    expect([labelled(result), result.problems]).toEqual([['Class 2-!-0.jpg=Class 2', 'Class 10-!-0.jpg=Class 10'], []]);
  });
});
