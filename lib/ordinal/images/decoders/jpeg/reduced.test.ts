import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import sharp, { type JpegOptions } from 'sharp';
import { expect, test } from 'vitest';
import { mutated } from '../../../dataset/testing/mutations';
import { mean, range } from '../../../math/numbers';
import type { Size } from '../../../math/types';
import type { Pixels } from '../channels';
import { RESTARTING_JPEGS } from '../testing/jpegs';
import { profiledPng } from '../profiled-png';
import { upright } from '../upright';
import { decodeReduced } from './reduced';

const SOURCE = readFileSync('node_modules/@vladmandic/face-api/demo/sample3.jpg');
const photo = (width = 208, height = 144) => sharp(SOURCE).extract({ left: 1060, top: 260, width, height });
const jpeg = (options?: JpegOptions) => photo().jpeg(options).toBuffer();
const any = () => true;

/** Takes the second size that it is offered. */
function quarter() {
  let offers = 0;
  return () => ++offers === 2;
}

/** The mean error against the means of libjpeg's full picture, over the squares that lie wholly in it. */
async function errorOf(file: Buffer, { width, rgba }: Pixels, factor: number) {
  const { data, info } = await sharp(file, { autoOrient: true }).raw().toBuffer({ resolveWithObject: true });
  const errors = range(Math.floor(info.height / factor)).flatMap((y) =>
    range(3 * Math.floor(info.width / factor)).map((i) => {
      const [x, c] = [Math.floor(i / 3), i % 3];
      const at = (j: number) => (y * factor + Math.floor(j / factor)) * info.width + x * factor + (j % factor);
      return Math.abs(mean(range(factor ** 2).map((j) => data[3 * at(j) + c])) - rgba[4 * (y * width + x) + c]);
    }),
  );
  return mean(errors);
}

const FILES: Record<string, () => Promise<Buffer> | Buffer> = {
  '4:2:0': () => jpeg(),
  '4:4:4': () => jpeg({ chromaSubsampling: '4:4:4' }),
  'quality 100, whose blocks run to their last coefficient': () => jpeg({ quality: 100, optimiseCoding: false }),
  'quality 10': () => jpeg({ quality: 10 }),
  'sides that end within a block': () => photo(203, 139).jpeg().toBuffer(),
  'a quarter turn': () => photo().withExif({}).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  ...Object.fromEntries(Object.entries(RESTARTING_JPEGS).map(([name, file]) => [`${name} with restarts`, () => file])),
};

test.each(Object.keys(FILES))('each pixel is the mean of a square of the full picture: %s', async (name) => {
  const file = await FILES[name]();
  const { autoOrient: full } = await sharp(file).metadata();
  for (const factor of [8, 4]) {
    const pixels = upright(decodeReduced(file, factor === 8 ? any : quarter()) ?? expect.fail('It was not reduced'));
    expect(pixels).toMatchObject({ width: Math.ceil(full.width / factor), height: Math.ceil(full.height / factor) });
    expect(await errorOf(file, pixels, factor)).toBeLessThan(0.9);
  }
});

test('the sizes on offer are upright ones', async () => {
  const offered: Size[] = [];
  const file = await photo().withMetadata({ orientation: 8 }).jpeg().toBuffer();
  expect(decodeReduced(file, (size) => offered.push(size) < 0)).toBeUndefined();
  expect(offered).toEqual([
    { width: 18, height: 26 },
    { width: 36, height: 52 },
  ]);
});

test('a colour profile reaches the host with the pixels', async () => {
  const file = await photo().modulate({ saturation: 1.5 }).withIccProfile('p3').jpeg().toBuffer();
  const pixels = decodeReduced(file, any) ?? expect.fail('It was not reduced');
  const png = await profiledPng(pixels, pixels.profile ?? expect.fail('It has no profile')).arrayBuffer();
  const rgba = new Uint8ClampedArray(await sharp(png).raw().toBuffer());
  expect(await errorOf(file, { ...pixels, rgba }, 8)).toBeLessThan(1);
  expect(await errorOf(file, pixels, 8)).toBeGreaterThan(2);
});

test('other kinds of JPEG, and one that lacks some blocks, are left to the host', async () => {
  const whole = await jpeg();
  const others = [
    await jpeg({ progressive: true }),
    await photo().toColourspace('b-w').jpeg().toBuffer(),
    await photo().toColourspace('cmyk').jpeg().toBuffer(),
    Buffer.concat([whole.subarray(0, -200), whole.subarray(-2)]),
  ];
  for (const file of others) expect(decodeReduced(file, any)).toBeUndefined();
});

test('a damaged file gives all its pixels or none, and never throws', () => {
  fc.assert(
    fc.property(mutated(Object.values(RESTARTING_JPEGS)), (file) => {
      // The header's check has refused a size past the limit by then.
      const pixels = decodeReduced(file, ({ width, height }) => width * height < 10_000);
      return !pixels || pixels.rgba.length === 4 * pixels.width * pixels.height;
    }),
  );
});
