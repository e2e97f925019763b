import { expect, test } from 'vitest';
import { drawing, HEIGHT, tiff, WIDTH } from '../decoders/testing/pictures';
import { readPictureHeader } from './header';

const page = (tags = {}) => tiff([Buffer.alloc(WIDTH * HEIGHT)], { 258: [8], 262: [1], ...tags });
const read = (name: string, bytes: Buffer) => readPictureHeader(new Blob([bytes]), name);
const dicom = (preamble: Buffer) =>
  Buffer.concat([preamble.subarray(0, 128), Buffer.from('DICM'), preamble.subarray(132)]);

test.each([
  ['scan.dcm', dicom(page()), /a DICOM file.*PNG/],
  ['IM0001', dicom(Buffer.alloc(200)), /a DICOM file/],
  ['shot.NEF', page(), /raw file.*JPEG/],
  ['dng.tif', page({ 50706: [1] }), /raw file/],
  ['nef.tif', page({ 254: [1], 330: [900] }), /raw file/],
  ['sensor.tif', page({ 262: [32803] }), /raw file/],
  ['cr3.jpg', Buffer.from('\0\0\0\x18ftypcrx \0\0\0\x01crx isom'), /raw file/],
  ['preview.tif', page({ 254: [1] }), /starts with a thumbnail/],
  ['clip.MOV', Buffer.alloc(99), /a video.*frames/],
  ['page.png', Buffer.from('%PDF-1.7'), /a PDF/],
])('%s is named as what it is', async (name, bytes, message) => {
  await expect(read(name, bytes)).rejects.toMatchObject({ code: 'bad-input', message: expect.stringMatching(message) });
});

test('a plain TIFF, and a JPEG under a raw file’s ending, are pictures', async () => {
  expect((await read('scan.tif', page({ 254: [2] }))).format).toBe('tiff');
  expect((await read('renamed.dng', await drawing().jpeg().toBuffer())).format).toBe('jpeg');
});
