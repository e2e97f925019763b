import { expect, test } from 'vitest';
import { drawing, everyFormat, heic, HEIGHT, WIDTH } from './decoders/testing/pictures';
import { readUprightSize } from './shape';

const sizeOf = (file: Uint8Array) => readUprightSize(new Blob([file as BlobPart]), 'picture');

test('a picture that asks for no quarter turn has the size that it is stored at', async () => {
  const halfTurned = await drawing().withMetadata({ orientation: 3 }).jpeg().toBuffer();
  for (const file of [...Object.values(await everyFormat()), halfTurned, heic(2)])
    expect(await sizeOf(file)).toEqual({ width: WIDTH, height: HEIGHT });
});

test.each(['jpeg', 'png', 'webp', 'tiff', 'avif', 'heic'] as const)(
  'a quarter turn swaps the sides: %s',
  async (format) => {
    const file = format === 'heic' ? heic(3) : await drawing().withMetadata({ orientation: 6 })[format]().toBuffer();
    expect(await sizeOf(file)).toEqual({ width: HEIGHT, height: WIDTH });
  },
);
