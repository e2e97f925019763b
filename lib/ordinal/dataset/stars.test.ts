import sharp from 'sharp';
import { expect, test } from 'vitest';
import { withRating } from '../images/xmp';
import { withChoice } from './choices';
import { readSamples } from './read-samples';
import { file, labelled, messages, pictures } from './testing/files';

function xmp(attributes: string, elements = '') {
  const spaces = 'xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:MicrosoftPhoto="http://ns.microsoft.com/photo/1.0/"';
  const description = `<rdf:Description rdf:about="" ${spaces} ${attributes}>${elements}</rdf:Description>`;
  const rdf = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${description}</rdf:RDF>`;
  return `<x:xmpmeta xmlns:x="adobe:ns:meta/">${rdf}</x:xmpmeta>`;
}

const rating = (stars: number) => xmp(`xmp:Rating="${stars}"`);

async function tagged(path: string, metadata: string) {
  const picture = sharp({ create: { width: 16, height: 16, channels: 3, background: 'grey' } });
  return file(
    path,
    await picture
      .withXmp(metadata)
      .toFormat(path.split('.').at(-1) as 'png')
      .toBuffer(),
  );
}

test.each(['jpg', 'png', 'webp', 'tiff', 'avif'])('stars inside a %s are labels', async (ending) => {
  const windows = xmp('', '<xmp:Rating>4</xmp:Rating><MicrosoftPhoto:Rating>75</MicrosoftPhoto:Rating>');
  const result = await readSamples([await tagged(`a.${ending}`, rating(2)), await tagged(`b.${ending}`, windows)]);
  expect([labelled(result), result.problems]).toEqual([[`a.${ending}=2`, `b.${ending}=4`], []]);
  expect(result.source).toBe("The labels come from the pictures' star ratings.");
});

test('a sidecar wins, 0 is unrated and −1 is rejected', async () => {
  const result = await readSamples([
    ...(await Promise.all(['a', 'b', 'c', 'd', 'e'].map((name) => tagged(`x/${name}.jpg`, rating(5))))),
    file('x/a.xmp', `\ufeff<?xml version="1.0"?>\n${xmp('', '<xmp:Rating>1</xmp:Rating>')}`),
    file('x/B.JPG.xmp', rating(2)),
    file('x/b.xmp', rating(3)),
    file('x/c.xmp', rating(0)),
    file('x/d.xmp', rating(-1)),
    file('x/e.xmp', xmp('')),
  ]);
  expect([labelled(result), result.problems]).toEqual([['x/a.jpg=1', 'x/b.jpg=2', 'x/e.jpg=5'], []]);
  expect(result.unlabelled.map(({ name }) => name)).toEqual(['x/c.jpg', 'x/d.jpg']);
  expect(result.notes).toEqual([expect.stringMatching(/rejected.* 1 /)]);
});

test('a sidecar that is damaged, or has no picture, is a problem', async () => {
  const result = await readSamples([...pictures('a.jpg'), file('a.xmp', '<x:xmp'), file('b.xmp', rating(2))]);
  expect(messages(result)).toEqual([
    expect.stringMatching(/a.xmp is damaged/),
    expect.stringMatching(/^b.xmp .* no picture/),
  ]);
});

test.each([
  [['mild', 'severe'], 'folder', 'stars'],
  [['1', '2'], 'folder', 'stars'],
  [['Rome', 'Oslo'], 'stars', 'folder'],
  [['2023', '2024'], 'stars', 'folder'],
])('stars in the folders %j are a question, and the %s lead', async (folders, first, second) => {
  const files = await Promise.all(
    [1, 3, 5, 2, 4, 4].map((stars, i) => tagged(`${folders[i % 2]}/${i}.jpg`, rating(stars))),
  );
  const result = await readSamples(files);
  const other = await readSamples(files, withChoice({}, result.questions[0].choices[1]));
  expect([result.labels.from, other.labels.from]).toEqual([first, second]);
});

test('stars in the EXIF alone are labels', async () => {
  const picture = sharp({ create: { width: 16, height: 16, channels: 3, background: 'grey' } });
  // One directory, with the tag 0x4746 as a short.
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000147460003000000010004000000000000', 'hex');
  const jpeg = await picture.jpeg().toBuffer();
  const result = await readSamples([file('a.jpg', Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]))]);
  expect(labelled(result)).toEqual(['a.jpg=4']);
});

test('the rating of a file that this one was made from is no label', async () => {
  const nested = xmp('', '<xmp:Source><rdf:Description xmp:Rating="2"/></xmp:Source>');
  expect((await readSamples([...pictures('a.jpg'), file('a.xmp', nested)])).samples).toEqual([]);
});

test('stars that Rung wrote are labels only if the user says so, or has changed them', async () => {
  const byRung = (stars: number) => Buffer.from(withRating(undefined, stars, '')).toString();
  const files = [
    await tagged('a.jpg', byRung(5)),
    ...pictures('b.jpg', 'c.jpg'),
    file('b.xmp', byRung(2)),
    file('c.xmp', byRung(2).replace('xmp:Rating="2"', 'xmp:Rating="3"')),
  ];
  const asked = await readSamples(files);
  expect([labelled(asked), asked.questions.map(({ kind }) => kind)]).toEqual([['c.jpg=3'], ['model-stars']]);
  const taken = await readSamples(files, withChoice({}, asked.questions[0].choices[1]));
  expect([labelled(taken), taken.questions]).toEqual([['a.jpg=5', 'b.jpg=2', 'c.jpg=3'], []]);
});

test('folders that Rung sorted into are labels only if the user says so, or has moved pictures', async () => {
  const sorted = (folders: string[]) =>
    folders.flatMap((folder, i) => [
      ...pictures(`${folder}/${i}.jpg`),
      file(`${folder}/${i}.xmp`, withRating(undefined, [1, 1, 5][i], '')),
    ]);
  const files = [...sorted(['low', 'low', 'high']), ...pictures('high/mine.jpg')];
  const asked = await readSamples(files);
  expect([labelled(asked), asked.questions.map(({ kind }) => kind)]).toEqual([['high/mine.jpg=high'], ['model-stars']]);
  expect(messages(asked)).toHaveLength(1);
  expect((await readSamples(files, withChoice({}, asked.questions[0].choices[1]))).samples).toHaveLength(4);
  const moved = await readSamples(sorted(['low', 'high', 'high']));
  expect([moved.samples.length, moved.questions]).toEqual([3, []]);
});

test('one star on nearly every picture is asked about', async () => {
  const files = await Promise.all([1, 1, 1, 1, 1, 1, 1, 1, 4, 5].map((stars, i) => tagged(`${i}.jpg`, rating(stars))));
  const asked = await readSamples(files);
  expect([asked.samples.length, asked.questions.map(({ kind }) => kind)]).toEqual([2, ['one-star']]);
  expect((await readSamples(files, { oneStar: true })).samples).toHaveLength(10);
  expect((await readSamples(files.slice(5))).samples).toHaveLength(5);
});
