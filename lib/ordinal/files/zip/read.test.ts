import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { crowdedZip } from '../../dataset/testing/crowded-zip';
import { listZip, zipEntries } from './read';

/** Only what a file on disk has to offer under Node. */
function blobLike(blob: Blob): Blob {
  const { size } = blob;
  const slice = (start?: number, end?: number) => blobLike(blob.slice(start, end));
  return { size, slice, arrayBuffer: () => blob.arrayBuffer(), stream: () => blob.stream() } as Blob;
}

const pattern = (size: number) => Buffer.alloc(size, 'abcdefg');
const CASES = [
  ['small and stored', 'é.jpg', 100, 0],
  ['small and packed', 'é.jpg', 100, 1],
  ['empty', 'a.jpg', 0, 1],
  ['under a long name', 'a'.repeat(2000), 100, 1],
  ['large and stored', 'a.jpg', 8_000_001, 0],
  ['large and packed', 'a.jpg', 200_000, 1],
] as const;

test.each(CASES)('an entry that is %s gives its bytes, unless its checksum is wrong', async (_, name, size, level) => {
  const zip = Buffer.from(zipSync({ 'folder/': new Uint8Array(), [name]: pattern(size) }, { level }));
  const [entry, ...others] = await listZip(blobLike(new Blob([zip])), 'x.zip');
  expect([entry.name, entry.size, others]).toEqual([name, size, []]);
  expect(pattern(size).equals(await entry.bytes())).toBe(true);
  expect(pattern(size).equals(new Uint8Array(await (await entry.blob()).arrayBuffer()))).toBe(true);
  await expect(entry.bytes(size - 1)).rejects.toMatchObject({ code: 'limit' });

  zip[zip.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  zip[zip.indexOf('PK\x03\x04', 1) + 14] ^= 1;
  const [damaged] = await listZip(new Blob([zip]), 'x.zip');
  await expect(damaged.bytes()).rejects.toMatchObject({
    code: 'bad-input',
    message: `x.zip/${name} cannot be unpacked (its checksum is wrong). Get a fresh copy.`,
  });
});

test('a zip with more entries than can be listed at once is still read one by one', async () => {
  const zip = new Blob([crowdedZip(400_001, String)]);
  await expect(listZip(zip, 'x.zip')).rejects.toMatchObject({ code: 'limit' });
  expect((await zipEntries(zip, 'x.zip').next()).value).toMatchObject({ name: '0', size: 0 });
});
