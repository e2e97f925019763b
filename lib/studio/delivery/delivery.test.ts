import fc from 'fast-check';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { blots } from '../../../scripts/testing/blots';
import { copiesOf } from './copies';
import { embedRating } from './embed-rating';
import { levelFolders, safeName } from './names';
import { sidecarFinder } from './sidecars';
import { starsOfLevels } from './stars';
import { withRating } from './xmp';
import { zipOf } from './zip';

const xmpWith = (inside: string, attributes = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"${attributes}>${inside}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const TITLE = '<dc:title>Größe &amp; 🥑</dc:title><!-- kept -->';
const rated = (xmp: string) =>
  Buffer.from(withRating(Buffer.from(xmp), 4, 'a.xmp'))
    .toString()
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
    expect([xmp.toString().match(/Rating="\d"/g), orientation]).toEqual([['Rating="5"'], 6]);
    expect(xmp.toString()).toContain(kept);
    expect((await opened.raw().toBuffer()).equals(await sharp(original).raw().toBuffer())).toBe(true);
  }
});

test('no name leads out of its folder, and no two levels share one', () => {
  const text = fc.string({ unit: fc.constantFrom(...'./\\: ~aAé\0\n', 'con', '🥑'), maxLength: 300, size: 'max' });
  const property = fc.property(
    fc.array(fc.oneof(text, fc.constantFrom('..', '.', '', 'a', 'A', 'NUL')), { maxLength: 6 }),
    (labels) => {
      const folders = levelFolders(labels.map((label) => ({ label })));
      expect(new Set(folders.map((name) => name.toLowerCase())).size).toBe(labels.length);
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
  expect(starsOfLevels(scaleOf(1, 2, 3), -1)).toEqual([5, 3, 1]);
  expect(starsOfLevels(scaleOf(5, 4, 3))).toEqual([5, 4, 3]);
  expect(starsOfLevels(scaleOf(0, 1, 2, 3, 4))).toEqual([1, 2, 3, 4, 5]);
});

test('a sidecar that may be a raw file’s is not a JPEG’s', () => {
  const find = sidecarFinder(['a.jpg', 'a.cr3', 'a.xmp', 'b.jpg', 'b.XMP', 'c.jpg', 'c.xmp', 'c.jpg.xmp']);
  expect(['a.jpg', 'b.jpg', 'c.jpg'].map(find)).toEqual([undefined, 'b.XMP', 'c.jpg.xmp']);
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
  const [problems, counts] = [[], []];
  const copies = copiesOf(
    originals,
    ({ file }) => problems.push(file),
    (count) => counts.push(count),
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
