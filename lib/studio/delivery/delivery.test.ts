import fc from 'fast-check';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { blots } from '../../../scripts/testing/blots';
import { zipOf } from '../../ordinal/files/zip/write-large';
import { sidecarFinder } from '../../ordinal/formats';
import { withRating } from '../../ordinal/images/xmp';
import { copiesOf, ratedCopy } from './copies';
import { embedRating } from './embed-rating';
import { writeInto } from './folder';
import { levelFolders, safeName } from './names';
import { starsOfLevels } from './stars';

const xmpWith = (inside: string, attributes = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"${attributes}>${inside}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const TITLE = '<dc:title>Größe &amp; 🥑</dc:title><!-- kept -->';
const rated = (xmp: string) =>
  Buffer.from(withRating(Buffer.from(xmp), 4, 'a.xmp'))
    .toString()
    .replace(/<rdf:Description [^>]*rung:Rating="4"\/>/, (added) => (added.includes('xmp:') ? added : ''))
    .trim();

test('a rating takes the place of the old one, and all else stays', () => {
  expect(rated(xmpWith(TITLE, ' xap:Rating="1"'))).toBe(xmpWith(TITLE, ' xap:Rating="4"'));
  expect(rated(xmpWith(`${TITLE}<xap:Rating>-1</xap:Rating>`))).toBe(xmpWith(`${TITLE}<xap:Rating>4</xap:Rating>`));
  const nested = '<dc:source><rdf:Description xap:Rating="2"/></dc:source>';
  expect(rated(xmpWith(nested))).toMatch(/xap:Rating="2".*Rating="4"/);
  expect(() => rated('<x:xmpmeta')).toThrow(/^The XMP of a.xmp is damaged/);
});

test.each(['jpeg', 'png'] as const)('a rated %s keeps its pixels, its EXIF and its XMP', async (format) => {
  const bare = blots(2, 1).withMetadata({ orientation: 6 }).toFormat(format);
  for (const [picture, kept] of [
    [bare.clone(), ''],
    [bare.clone().withXmp(xmpWith(TITLE)), TITLE],
  ]) {
    const original = await picture.toBuffer();
    const copy = await embedRating(await embedRating(new Blob([original]), 2, 'a'), 5, 'a');
    const opened = sharp(await copy.arrayBuffer());
    const { xmp, orientation } = await opened.metadata();
    expect([xmp.toString().match(/\w+:Rating="\d"/g), orientation]).toEqual([['xmp:Rating="5"', 'rung:Rating="5"'], 6]);
    expect(xmp.toString()).toContain(kept);
    expect((await opened.raw().toBuffer()).equals(await sharp(original).raw().toBuffer())).toBe(true);
  }
});

test('no name leads out of its folder, and no two levels share one', () => {
  const text = fc.string({ unit: fc.constantFrom(...'./\\: ~aAé\0\n', 'con', '🥑'), maxLength: 300, size: 'max' });
  const property = fc.property(
    fc.array(fc.oneof(text, fc.constantFrom('..', '.', '', 'a', 'A', 'NUL', 'Unfamiliar')), { maxLength: 6 }),
    (labels) => {
      const folders = levelFolders(labels.map((label) => ({ label })));
      expect(new Set(folders.map((name) => name.toLowerCase())).size).toBe(labels.length + 1);
      for (const name of folders) {
        expect(name).not.toMatch(/[/\\:\p{Cc}]|^\.|[. ]$|^$|^(con|nul)$/iu);
        expect(Buffer.byteLength(name)).toBeLessThan(240);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(['<18', '70+', 'très mûr'].map(safeName)).toEqual(['under 18', '70+', 'très mûr']);
});

test('stars are a scale’s own numbers where they can be, and never 0', () => {
  const scaleOf = (...values: number[]) => ({ levels: values.map((value) => ({ label: `${value}`, value })) });
  expect(starsOfLevels(scaleOf(1, 2, 3))).toEqual([1, 2, 3]);
  expect(starsOfLevels(scaleOf(1, 2, 3), 'low')).toEqual([5, 3, 1]);
  expect(starsOfLevels(scaleOf(5, 4, 3))).toEqual([5, 4, 3]);
  expect(starsOfLevels(scaleOf(0, 1, 2, 3, 4))).toEqual([1, 2, 3, 4, 5]);
});

test('a picture’s sidecar is its own, the one that it shares with a raw file, or a lone one of its name', () => {
  const find = sidecarFinder(['a.jpg', 'a.cr3', 'a.xmp', 'b.jpg', 'b.XMP', 'c.jpg', 'c.xmp', 'c.jpg.xmp']);
  expect(['a.jpg', 'b.jpg', 'c.jpg'].map(find)).toEqual(['a.xmp', 'b.XMP', 'c.jpg.xmp']);
  const loose = sidecarFinder(['x/d.jpg', 'x/e.jpg', 'y/e.jpg', 'd.xmp', 'e.xmp']);
  expect(['x/d.jpg', 'x/e.jpg'].map(loose)).toEqual(['d.xmp', undefined]);
});

test('a zip holds every namesake whole, and lists what could not be read', async () => {
  const large = Uint8Array.from({ length: 3_000_000 }, (_, i) => i % 251);
  const of = (name: string, bytes: BlobPart, more = {}) => ({
    name,
    file: async () => new Blob([bytes]),
    folder: 'ripe',
    ...more,
  });
  const originals = [
    of('x/a.webp', large),
    of('y/A.webp', 'two', { stars: 3, sidecar: new Blob([xmpWith(TITLE)]) }),
    of('gone.jpg', '', { file: () => Promise.reject(new Error('moved')) }),
    of('..\\a (2).webp', 'three'),
    of('a.webp', '', { folder: 'green' }),
  ];
  const problems = [];
  const counts = [];
  const copies = copiesOf(
    originals,
    ({ file }) => problems.push(file),
    ({ count }) => counts.push(count),
  );
  const entries = unzipSync(new Uint8Array(await (await zipOf(copies, new AbortController().signal)).arrayBuffer()));
  const textOf = (name: string) => Buffer.from(entries[name]).toString();
  expect(Object.keys(entries)).toEqual([
    'ripe/a.webp',
    'ripe/A (2).webp',
    'ripe/A (2).webp.xmp',
    'ripe/a (2) (2).webp',
    'green/a.webp',
  ]);
  expect([
    Buffer.from(large).equals(entries['ripe/a.webp']),
    textOf('ripe/A (2).webp'),
    textOf('ripe/a (2) (2).webp'),
  ]).toEqual([true, 'two', 'three']);
  expect(textOf('ripe/A (2).webp.xmp')).toMatch(/Größe.*Rating="3"/);
  expect([problems, counts.at(-1)]).toEqual([['gone.jpg'], 4]);
});

test.each([5, 1, -1])('a rating of %i that Rung did not write is kept, inside the file or beside it', async (stars) => {
  const own = xmpWith('', ` xap:Rating="${stars}"`);
  const [plain, tagged] = await Promise.all(
    [blots(1, 1), blots(1, 1).withXmp(own)].map(async (each) => new Blob([await each.jpeg().toBuffer()])),
  );
  const sidecar = new Blob([own]);
  const kept = { problems: [], kept: true };
  expect(await ratedCopy(tagged, { name: 'a', stars: 3 }, true)).toEqual({ ...kept, file: tagged });
  const beside = await ratedCopy(plain, { name: 'a', stars: 3, sidecar });
  expect([beside.file === plain, beside.sidecar === sidecar, beside.kept]).toEqual([true, true, true]);
  const first = await ratedCopy(plain, { name: 'a', stars: 3 });
  expect(await (await ratedCopy(first.file, { name: 'a', stars: 2 })).file.text()).toContain('xmp:Rating="2"');
});

test.each(['before', 'after'])(
  'stars %s a JPEG’s MPF segment leave its further image where it is listed',
  async (side) => {
    const [main, extra] = await Promise.all([1, 2].map((level) => blots(level, 1).jpeg().toBuffer()));
    const segment = (marker: number, data: Buffer) =>
      Buffer.concat([Buffer.of(0xff, marker, (data.length + 2) >> 8, data.length + 2), data]);
    const directory = Buffer.from('4d5046004d4d002a000000080001b0020007000000200000001a00000000', 'hex');
    const mpf = segment(0xe2, Buffer.concat([directory, Buffer.alloc(32)]));
    const xmp = segment(0xe1, Buffer.from(`http://ns.adobe.com/xap/1.0/\0${xmpWith(TITLE)}`));
    const file = Buffer.concat([
      main.subarray(0, 2),
      ...(side === 'before' ? [xmp, mpf] : [mpf, xmp]),
      main.subarray(2),
      extra,
    ]);
    const startOf = (bytes: Buffer) => bytes.indexOf('MPF\0') + 4;
    file.writeUInt32BE(file.length - extra.length, startOf(file) + 30);
    file.writeUInt32BE(file.length - extra.length - startOf(file), startOf(file) + 50);

    const copy = Buffer.from(await (await embedRating(new Blob([file]), 4, 'a')).arrayBuffer());
    expect(copy.length).toBeGreaterThan(file.length);
    expect(copy.readUInt32BE(startOf(copy) + 30)).toBe(copy.length - extra.length);
    expect(copy.subarray(startOf(copy) + copy.readUInt32BE(startOf(copy) + 50)).equals(extra)).toBe(true);
  },
);

/** A folder that refuses names as Chromium's does, and also any that holds `also`. */
function folderRefusing(also: string, written: string[], path = '') {
  const folders = new Set<string>();
  const check = (name: string) => {
    if (/[\p{Cf}~]|^\s|[\s.]$|\.lnk$/u.test(name) || name.includes(also)) throw new TypeError('Name is not allowed.');
  };
  return {
    name: path.split('/').at(-2),
    async getDirectoryHandle(name: string, { create = false } = {}) {
      check(name);
      if (!create && !folders.has(name)) throw new DOMException('', 'NotFoundError');
      folders.add(name);
      return folderRefusing(also, written, `${path}${name}/`);
    },
    async getFileHandle(name: string) {
      check(name);
      written.push(path + name);
      return { createWritable: async () => new WritableStream() };
    },
  };
}

test('saving into a folder ends, under names that the browser allows', async () => {
  const written: string[] = [];
  const parent = folderRefusing('§', written);
  const originals = ['a~1.jpg', 'b§.jpg', 'b§§.jpg'].map((name) => ({
    name,
    folder: safeName('x.lnk'),
    file: async () => new Blob(),
    sidecar: name === 'b§§.jpg' ? new Blob() : undefined,
  }));
  const save = (title: string) =>
    writeInto(
      parent,
      title,
      copiesOf(originals, expect.fail, () => {}),
      new AbortController().signal,
    );
  expect([await save('a\u200db~'), await save('a\u200db~'), await save('§ 1')]).toEqual(['a_b_', 'a_b_ (2)', '__1']);
  expect(written.slice(0, 4)).toEqual(
    ['a_1.jpg', '_b_.jpg', '_b_ (2).jpg', '_b_ (2).jpg.xmp'].map((name) => `a_b_/x_lnk/${name}`),
  );
});
