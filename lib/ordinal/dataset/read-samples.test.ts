import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pngClaiming } from '../images/decoders/testing/pictures';
import { readSamples } from './read-samples';
import { crowdedZip } from './testing/crowded-zip';
import {
  allPictures,
  file,
  labelled,
  messages,
  PICTURE,
  pictures,
  readBeside,
  workbook,
  zipped,
} from './testing/files';

/** Rewrites the unpacked size that a zip's directory gives for its only entry. */
function claiming(zip: Uint8Array, size: number) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

describe('zips', () => {
  const large = Buffer.concat([PICTURE, Buffer.alloc(200_000, 'padding')]);

  test.each([0, 6] as const)('give back the very bytes, at compression level %i', async (level) => {
    const { samples } = await readSamples([file('x.zip', zipped({ '1/a.png': PICTURE, '2\\b.png': large }, level))]);
    expect(samples.map(({ name }) => name)).toEqual(['1/a.png', '2/b.png']);
    const bytes = await Promise.all(samples.map(async ({ image }) => Buffer.from(await image.arrayBuffer())));
    expect([bytes[0].equals(PICTURE), bytes[1].equals(large)]).toEqual([true, true]);
  });

  test('mix with folders, tables and zips inside them', async () => {
    const inner = zipped({ 'labels.csv': 'file,label\nt.jpg,3', ...allPictures('images/t.jpg') });
    const result = await readSamples([
      file('outer.zip', zipped({ 'inner.zip': inner })),
      ...pictures('x/1/a.jpg', 'x/2/b.jpg'),
    ]);
    expect([labelled(result), result.problems]).toEqual([['images/t.jpg=3', 'x/1/a.jpg=1', 'x/2/b.jpg=2'], []]);
  });

  test('one that is cut short, or has a flipped bit, is one problem', async () => {
    const zip = Buffer.from(zipped(allPictures('1/a.png', '2/b.png'), 0));
    expect(messages(await readSamples([file('x.zip', zip.subarray(0, 150))]))).toEqual([
      expect.stringMatching(/^x.zip is damaged, cut short/),
    ]);
    zip[zip.indexOf('IDAT') + 6] ^= 1;
    const result = await readSamples([file('x.zip', zip)]);
    expect([labelled(result), messages(result)]).toEqual([
      ['2/b.png=2'],
      [expect.stringMatching(/^x.zip\/1\/a.png cannot be unpacked/)],
    ]);
  });
});

test('each unusable file is one problem, even if a row names it', async () => {
  const files = [
    file('a.jpg', ''),
    file('b.jpg', PICTURE.slice(0, 50)),
    file('c.jpg', '<html>'),
    file('d.txt', PICTURE),
    file('e'),
  ];
  const result = await readSamples([...files, file('labels.csv', 'a.jpg,1\nb.jpg,1\nc.jpg,1\nd.txt,1\ne,2')]);
  expect(messages(result).map((message) => message.split('. ')[0])).toEqual([
    'a.jpg is empty',
    'b.jpg is cut short or damaged',
    'c.jpg is not a picture',
  ]);
  expect(labelled(result)).toEqual(['d.txt=1', 'e=2']);
});

test('progress ends at its total, and an abort rejects with its reason', async () => {
  const zip = zipped(allPictures(...Array.from({ length: 450 }, (_, i) => `${i % 2}/${i}.png`)));
  const seen: { done: number; total: number }[] = [];
  await readSamples([file('x.zip', zip), file('y.png')], { onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toEqual({ done: 451, total: 451 });
  expect(seen.length).toBeGreaterThan(2);

  const stop = new AbortController();
  const again = file('x.zip', zip);
  const onProgress = ({ done }: { done: number }) => done > 0 && stop.abort('enough');
  await expect(readSamples([again], { signal: stop.signal, onProgress })).rejects.toBe('enough');
  expect((await readSamples([again])).samples).toHaveLength(450);
});

describe('limits', () => {
  const problemOf = async (name: string, bytes: Uint8Array) => messages(await readSamples([file(name, bytes)])).join();

  test('an entry past the limit of its kind is refused by its claimed size', async () => {
    expect(await problemOf('x.zip', claiming(zipped(allPictures('a.png')), 4e9))).toMatch(
      /a.png is 4,000 MB, and the limit for a picture is 100 MB/,
    );
    expect(await problemOf('x.zip', claiming(zipped({ 'a.csv': 'a' }), 6e7))).toMatch(
      /limit for a label table is 50 MB/,
    );
    expect(await problemOf('x.zip', claiming(zipped({ 'a.zip': 'a' }), 4e9))).toMatch(
      /the limit for a zip of this size/,
    );
  });

  test.each([100, 100_000])('an entry that claims %i bytes and holds more is stopped', async (size) => {
    expect(await problemOf('x.zip', claiming(zipped({ 'a.png': new Uint8Array(3e6) }), size))).toMatch(
      /a.png cannot be unpacked/,
    );
  });

  test('zips within zips end', async () => {
    const nested = [1, 2, 3].reduce((inner) => zipped({ 'x.zip': inner }), zipped(allPictures('a.png')));
    expect(await problemOf('x.zip', nested)).toMatch(/inside 3 other zips/);
  });

  test('a header that claims a billion pixels', async () => {
    expect(await problemOf('a.png', pngClaiming(40_000, 25_000))).toMatch(
      /40000 × 25000 pixels, and the limit is 120 megapixels/,
    );
  });

  test('a table or a picture that is too large', async () => {
    const huge = (name: string, size: number) => Object.defineProperty(file(name, 'x'), 'size', { value: size });
    const result = await readSamples([huge('a.csv', 50_000_001), huge('a.jpg', 100_000_001)]);
    expect(messages(result)).toEqual([
      expect.stringMatching(/table is 50 MB/),
      expect.stringMatching(/picture is 100 MB/),
    ]);
  });

  test('a workbook with a cell in its far corner', async () => {
    const book = workbook({
      A: '<worksheet><sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>',
    });
    expect(messages(await readBeside(book, {}, 'a.xlsx'))[0]).toMatch(/past the limit of .* cells/);
  });

  test('a table of millions of empty rows', async () => {
    expect(messages(await readBeside(`a.jpg,1${'\n'.repeat(2_000_001)}`))[0]).toMatch(
      /past the limit of 2,000,000 rows/,
    );
  });

  test('too many samples are refused before any is read', async () => {
    const files = Array.from({ length: 100_001 }, (_, i) => ({ name: `${i}.jpg` }) as File);
    await expect(readSamples(files)).rejects.toMatchObject({
      code: 'limit',
      message: expect.stringMatching(/100,000 samples/),
    });
  });

  test('a zip of too many pictures is refused, and the hidden copies that a Mac adds do not count', async () => {
    const crowd = (name: (i: number) => string) => file('crowd.zip', crowdedZip(100_001, name));
    await expect(readSamples([crowd((i) => `é/${i}.jpg`)])).rejects.toMatchObject({
      code: 'limit',
      message: expect.stringMatching(/^crowd\.zip holds .*100,000 samples/),
    });
    const { problems } = await readSamples([crowd((i) => (i > 0 ? `__MACOSX/._${i}.jpg` : 'a.jpg'))]);
    expect(problems.map(({ file }) => file)).toEqual(['crowd.zip/a.jpg']);
  }, 60_000);

  test('too many levels', async () => {
    const files = pictures(...Array.from({ length: 257 }, (_, i) => `set/kind ${i}/a.jpg`));
    await expect(readSamples(files)).rejects.toMatchObject({
      code: 'limit',
      message: expect.stringMatching(/^set: .* 256 levels/),
    });
  });
});

const DATA = '../shared/data';

test.skipIf(!existsSync(DATA)).each([
  ['avocado', 1000, 5],
  ['coffee', 350, 5],
  ['fairface', 3000, 9],
])('the real %s set reads without a problem', async (name, samples, levels) => {
  const result = await readSamples([file('val.zip', readFileSync(`${DATA}/${name}/val.zip`))]);
  expect([result.samples.length, result.scale.levels.length, result.problems]).toEqual([samples, levels, []]);
  expect(result.samples.every(({ subject }) => subject)).toBe(name === 'avocado');
});
