import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectDamaged, mutated } from '../../dataset/testing/mutations';
import { deepPng, drawing, everyFormat, HEIGHT, WIDTH } from '../decoders/testing/pictures';
import { readPictureHeader } from './header';

const FORMATS = await everyFormat();
const CUT_SHORT = { code: 'bad-input', message: expect.stringContaining('x.jpg is cut short') };
const read = (...parts: Uint8Array[]) => readPictureHeader(new Blob(parts as BlobPart[]), 'x.jpg');

test.each(Object.entries(FORMATS))('%s is known by its content, and not if cut short', async (format, bytes) => {
  expect(await read(bytes)).toEqual({ format, width: WIDTH, height: HEIGHT, deep: false });
  for (const length of [30, bytes.length >> 1, bytes.length - 8]) {
    await expect(read(bytes.subarray(0, length)), `${length} bytes`).rejects.toMatchObject(CUT_SHORT);
  }
});

test('a 16-bit PNG is marked', async () => {
  expect(await read(deepPng(12))).toMatchObject({ deep: true });
});

test('a JPEG may have long metadata with a thumbnail in it, and a video after its end', async () => {
  const thumbnail = await drawing().resize(8, 8).jpeg().toBuffer();
  const segment = Buffer.concat([Buffer.from('ffe2ffff', 'hex'), thumbnail], 65_537);
  const start = FORMATS.jpeg.subarray(0, 2);
  const rest = FORMATS.jpeg.subarray(2);
  expect(await read(start, segment, segment, segment, rest, Buffer.alloc(300_000))).toMatchObject({ width: WIDTH });
  await expect(read(start, segment, rest.subarray(0, -20))).rejects.toMatchObject(CUT_SHORT);
});

test.each([
  [
    'jpeg',
    (bytes: Buffer) => bytes.fill(0xf0, bytes.indexOf('ffc0', 0, 'hex') + 5, bytes.indexOf('ffc0', 0, 'hex') + 9),
  ],
  ['gif', (bytes: Buffer) => bytes.fill(0xf0, 6, 10)],
  ['bmp', (bytes: Buffer) => bytes.fill(1, 18, 26)],
  ['heic', (bytes: Buffer) => bytes.fill(1, bytes.indexOf('ispe') + 8, bytes.indexOf('ispe') + 16)],
] as const)('a %s header past the limit of pixels is refused', async (format, inflate) => {
  await expect(read(inflate(Buffer.from(FORMATS[format])))).rejects.toMatchObject({ code: 'limit' });
});

test('a damaged header gives a size within the limit, or a refusal with the right code', async () => {
  const check = async (bytes: Uint8Array) => {
    const result = await read(bytes).catch(expectDamaged);
    if (result) expect(result.width * result.height).toBeLessThanOrEqual(120e6);
  };
  await fc.assert(fc.asyncProperty(mutated(Object.values(FORMATS)), check), { numRuns: 2000 });
});
