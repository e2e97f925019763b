import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seeded } from '../../math/random';
import { withPicture } from '../decode';
import { readPictureHeader } from '../headers/header';
import { expectDamaged, mutated } from '../../dataset/testing/mutations';
import type { Pixels } from './channels';
import * as png from './deep-png';
import { deepPng, drawing, GREYS, HEIGHT, paint, pngClaiming, QUARTERS, tiff, turned, WIDTH } from './testing/pictures';
import * as tiffs from './tiff';

const decodeDeepPng = (file: Blob, size: typeof SIZE) => png.decodeDeepPng(file, size, ({ range }) => range);
const decodeTiff = (file: Blob) => tiffs.decodeTiff(file, ({ range }) => range);
import { upright } from './upright';

const SIZE = { width: WIDTH, height: HEIGHT };
const GREY = GREYS.map((grey) => [grey, grey, grey]);
const blob = (bytes: Uint8Array) => new Blob([bytes as BlobPart]);
const greys = (scale: (grey: number) => number) => paint(GREYS.map((grey) => [scale(grey)]));

function expectQuarters(pixels: Pixels | undefined, quarters: number[][], slack = 1) {
  expect(pixels).toMatchObject(SIZE);
  quarters.forEach((colour, i) => {
    const at = 4 * (WIDTH * (i < 2 ? 16 : 48) + (i % 2 ? 96 : 32));
    [...colour, 255]
      .slice(0, 4)
      .forEach((value, c) => expect(Math.abs((pixels?.rgba[at + c] ?? NaN) - value)).toBeLessThanOrEqual(slack));
  });
}

/** By the path of every picture, which gives a decoder's error its code. */
const sizeOf = (bytes: Uint8Array) => withPicture(blob(bytes), 'x', ({ width, height }) => ({ width, height }));
const badInput = (cause: string) => ({ code: 'bad-input', message: expect.stringContaining(cause) });

test.each([10, 12, 14])('%i bits in a 16-bit PNG fill the range', async (bits) => {
  expectQuarters(await decodeDeepPng(blob(deepPng(bits)), SIZE), GREY);
});

test('a 16-bit PNG that is merely dark is left to the browser', async () => {
  expect(await decodeDeepPng(blob(deepPng(16, [[0], [10], [20], [30]])), SIZE)).toBeUndefined();
});

test('a 16-bit PNG that unpacks past its header is stopped', async () => {
  await expect(sizeOf(pngClaiming(2, 2))).rejects.toMatchObject(badInput('more pixels'));
});

const SEE_THROUGH = QUARTERS.map((colour, i) => [...colour, 255 - 60 * i]);
const TIFFS = {
  plain: [() => drawing().tiff({ compression: 'none' }).toBuffer(), QUARTERS],
  lzw: [() => drawing().tiff({ compression: 'lzw' }).toBuffer(), QUARTERS],
  packbits: [() => drawing().tiff({ compression: 'packbits' }).toBuffer(), QUARTERS],
  jpeg: [() => drawing().tiff({ compression: 'jpeg', quality: 85 }).toBuffer(), QUARTERS],
  tiled: [
    () => drawing().tiff({ compression: 'deflate', tile: true, tileWidth: 48, tileHeight: 48 }).toBuffer(),
    QUARTERS,
  ],
  big: [() => drawing().tiff({ compression: 'deflate', bigtiff: true }).toBuffer(), QUARTERS],
  alpha: [() => drawing(SEE_THROUGH).tiff({ compression: 'lzw' }).toBuffer(), SEE_THROUGH],
  '16-bit colour': [() => drawing().toColourspace('rgb16').tiff({ compression: 'lzw' }).toBuffer(), QUARTERS],
  '2-bit grey': [() => drawing(GREY).toColourspace('b-w').tiff({ compression: 'none', bitdepth: 2 }).toBuffer(), GREY],
  '12 bits in 16': [
    () =>
      tiff([Buffer.from(Uint16Array.from(greys((grey) => (grey * 4095) / 255)).buffer).swap16()], {
        258: [16],
        262: [1],
      }),
    GREY,
  ],
  signed: [
    () =>
      tiff([Buffer.from(Int16Array.from(greys((grey) => 10 * grey - 1000)).buffer).swap16()], {
        258: [16],
        262: [1],
        339: [2],
      }),
    GREY,
  ],
  float: [
    () =>
      tiff([Buffer.from(Float32Array.from(greys((grey) => grey / 255)).buffer).swap32()], {
        258: [32],
        262: [1],
        339: [3],
      }),
    GREY,
  ],
  negative: [() => tiff([Buffer.from(greys((grey) => 255 - grey))], { 258: [8], 262: [0] }), GREY],
  planar: [
    () =>
      tiff(
        [0, 1, 2].map((c) => Buffer.from(paint(QUARTERS.map((rgb) => [rgb[c]])))),
        { 258: [8], 262: [2], 277: [3], 284: [2] },
      ),
    QUARTERS,
  ],
} as const;

test.each(Object.entries(TIFFS))('TIFF: %s', async (_, [make, quarters]) => {
  expectQuarters(await decodeTiff(blob(await make())), quarters, 4);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a TIFF in orientation %i comes out upright', async (orientation) => {
  const bytes = await (await turned(orientation)).tiff({ compression: 'lzw' }).toBuffer();
  expectQuarters(upright(await decodeTiff(blob(bytes))), QUARTERS);
});

test('noise comes back exactly from LZW, whose table it fills many times', async () => {
  const random = seeded(1);
  const noise = Buffer.from(Array.from({ length: 4 * 100 * 75 }, () => 256 * random()));
  const raw = { width: 100, height: 75, channels: 4 } as const;
  const { rgba } = await decodeTiff(blob(await sharp(noise, { raw }).tiff({ compression: 'lzw' }).toBuffer()));
  expect(noise.equals(new Uint8Array(rgba))).toBe(true);
});

test('a TIFF that would come out blank is refused', async () => {
  await expect(sizeOf(tiff([Buffer.alloc(9)], { 258: [8], 259: [50_000] }))).rejects.toMatchObject(
    badInput('compression'),
  );
  await expect(sizeOf(tiff([Buffer.alloc(9)], { 258: [8], 278: [1] }))).rejects.toMatchObject(badInput('strips'));
});

test('a damaged TIFF gives pixels of its size or a refusal with the right code, and never hangs', async () => {
  const originals = await Promise.all([TIFFS.lzw, TIFFS.packbits, TIFFS.planar].map(([make]) => make()));
  const check = async (bytes: Uint8Array) => {
    const header = await readPictureHeader(blob(bytes), 'x').catch(expectDamaged);
    fc.pre(header !== undefined && header.width * header.height < 1e6);
    await sizeOf(bytes).catch(expectDamaged);
    const pixels = await decodeTiff(blob(bytes)).catch(() => undefined);
    expect(pixels?.rgba.length ?? 4 * header.width * header.height).toBe(4 * header.width * header.height);
  };
  await fc.assert(fc.asyncProperty(mutated(originals), check));
});
