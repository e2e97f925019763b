import sharp from 'sharp';
import { expect, test } from 'vitest';
import { shortcutsToShow, withPicture, type Decoding } from '../decode';
import { profiledPng } from './profiled-png';
import { drawing, heic, heicWithPreview, QUARTERS } from './testing/pictures';

/** The width at which the drawing came, once its quarters are seen to be upright. */
function decodedWidth(bytes: Uint8Array, shortcuts: Decoding) {
  return withPicture(
    new Blob([bytes as BlobPart]),
    'a.heic',
    (picture) => {
      QUARTERS.forEach((colour, i) => {
        const row = picture.row(picture.height * (i < 2 ? 0.25 : 0.75));
        const at = picture.width * (i % 2 ? 3 : 1);
        colour.forEach((value, channel) => expect(Math.abs(row[at + channel] - value)).toBeLessThan(10));
      });
      return picture.width;
    },
    shortcuts,
  );
}

test("a thumbnail comes from the file's preview, where it has one that is large enough", async () => {
  expect(await decodedWidth(heicWithPreview(), shortcutsToShow(192))).toBe(256);
  expect(await decodedWidth(heicWithPreview(), shortcutsToShow(300))).toBe(512);
  expect(await decodedWidth(heic(), shortcutsToShow(32))).toBe(128);
});

test('a model never sees the preview', async () => {
  expect(await decodedWidth(heicWithPreview(), { reduced: () => true })).toBe(512);
});

test('a preview of another shape than the picture is passed over', async () => {
  const bytes = heicWithPreview();
  const size = bytes.lastIndexOf('ispe') + 8;
  bytes.writeUInt32BE(200, size);
  expect(await decodedWidth(bytes, shortcutsToShow(192))).toBe(512);
});

test('a colour profile is applied, as it is to a PNG of the same pixels', async () => {
  const { icc } = await sharp(await drawing().withIccProfile('p3').png().toBuffer()).metadata();
  const colourOf = (bytes: Uint8Array) =>
    withPicture(new Blob([bytes as BlobPart]), 'a', ({ row }) => [...row(16).subarray(4 * 32, 4 * 32 + 3)]);
  const stored = await colourOf(heic());
  const pixel = { width: 64, height: 32, rgba: new Uint8ClampedArray(4 * 64 * 32).map((_, i) => stored[i % 4] ?? 255) };
  const converted = await colourOf(new Uint8Array(await profiledPng(pixel, icc).arrayBuffer()));
  expect(converted).not.toEqual(stored);
  expect(await colourOf(heic(0, icc))).toEqual(converted);
});
