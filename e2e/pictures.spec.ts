import { expect, test, type Page } from '@playwright/test';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import {
  deepPng,
  drawing,
  everyFormat,
  GREYS,
  heic,
  HEIGHT,
  pngClaiming,
  QUARTERS,
  turned,
  WIDTH,
} from '../lib/ordinal/images/decoders/testing/pictures';
import { openBlank } from '../scripts/testing/harness';

const GREY = GREYS.map((grey) => [grey, grey, grey]);

/** Gives a function that decodes a file's bytes in one worker. The decoders named in `blocked` fail to download. */
async function openDecoder(page: Page, blocked?: RegExp) {
  const entryPoints = ['e2e/support/decode-worker.ts'];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    format: 'esm',
    splitting: true,
    outdir: '/decode',
    write: false,
  });
  await page.context().route('**/decode/*', (route) => {
    const { pathname } = new URL(route.request().url());
    const body = outputFiles.find(({ path }) => path.replaceAll('\\', '/').endsWith(pathname))?.text;
    return blocked?.test(pathname) ? route.abort() : route.fulfill({ contentType: 'text/javascript', body });
  });
  await openBlank(page);
  const worker = await page.evaluateHandle(() => new Worker('/decode/decode-worker.js', { type: 'module' }));
  return (bytes: Buffer) =>
    worker.evaluate((worker, base64) => {
      worker.postMessage({
        blob: new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type: 'image/jpeg' }),
        name: 'x.jpg',
      });
      return new Promise<Record<string, unknown>>((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    }, bytes.toString('base64'));
}

function expectQuarters(
  seen: Record<string, unknown>,
  quarters: number[][],
  what: string,
  slack = 12,
  size = [WIDTH, HEIGHT],
) {
  expect(seen, what).toMatchObject({ width: size[0], height: size[1] });
  const wanted = quarters.flatMap((colour) => [...colour, 255].slice(0, 4));
  const misses = (seen.rgba as number[]).map((value, i) => Math.abs(value - wanted[i]));
  expect(Math.max(...misses), `${what}: ${seen.rgba}`).toBeLessThanOrEqual(slack);
}

test('every format decodes, whatever its name and type say', async ({ page }) => {
  const decode = await openDecoder(page);
  for (const [format, bytes] of Object.entries(await everyFormat()))
    expectQuarters(await decode(bytes), QUARTERS, format);
  expectQuarters(await decode(await drawing().jpeg({ progressive: true }).toBuffer()), QUARTERS, 'progressive');
});

test('pictures come out upright', async ({ page }) => {
  const decode = await openDecoder(page);
  for (let orientation = 1; orientation <= 8; orientation++) {
    const bytes = await (await turned(orientation)).jpeg({ quality: 95 }).toBuffer();
    expectQuarters(await decode(bytes), QUARTERS, `JPEG in orientation ${orientation}`);
    const webp = await (await turned(orientation)).webp({ quality: 95 }).toBuffer();
    expectQuarters(await decode(webp), QUARTERS, `WebP in orientation ${orientation}`);
  }
  expectQuarters(await decode(await (await turned(6)).tiff({ compression: 'lzw' }).toBuffer()), QUARTERS, 'TIFF');
  const [red, green, blue, white] = QUARTERS;
  expectQuarters(await decode(heic(3)), [blue, red, white, green], 'HEIC', 12, [HEIGHT, WIDTH]);
});

test('PNG with alpha, in grey, and with 12 or 16 bits in 16', async ({ page }) => {
  const decode = await openDecoder(page);
  const seeThrough = QUARTERS.map((colour, i) => [...colour, 255 - 60 * i]);
  expectQuarters(await decode(await drawing(seeThrough).png().toBuffer()), seeThrough, 'alpha', 1);
  expectQuarters(await decode(await drawing(GREY).toColourspace('b-w').png().toBuffer()), GREY, 'grey', 1);
  for (const bits of [12, 16]) expectQuarters(await decode(deepPng(bits)), GREY, `${bits} bits`, 1);
  expectQuarters(await decode(deepPng(12, QUARTERS)), QUARTERS, '12-bit colour', 1);
});

test('a single pixel and a panorama', async ({ page }) => {
  const decode = await openDecoder(page);
  for (const [width, height] of [
    [1, 1],
    [30_000, 40],
  ]) {
    const bytes = await sharp({ create: { width, height, channels: 3, background: 'red' } })
      .jpeg()
      .toBuffer();
    expectQuarters(await decode(bytes), Array(4).fill(QUARTERS[0]), `${width} × ${height}`, 12, [width, height]);
  }
});

test('a bad file is refused with its name and the cause', async ({ page }) => {
  const decode = await openDecoder(page);
  const formats = await everyFormat();
  const garbled = (bytes: Buffer, from: string) =>
    Buffer.from(bytes).fill(0xfe, bytes.indexOf(from) + 4, bytes.indexOf(from) + 40);
  const cases: [Buffer, string, RegExp][] = [
    [Buffer.alloc(0), 'bad-input', /^x.jpg is empty/],
    [Buffer.from('<html>'), 'bad-input', /^x.jpg is not a picture/],
    [formats.jpeg.subarray(0, -40), 'bad-input', /^x.jpg is cut short/],
    [garbled(formats.png, 'IDAT'), 'bad-input', /^x.jpg cannot be decoded as PNG/],
    [garbled(formats.heic, 'mdat'), 'bad-input', /^x.jpg cannot be decoded as HEIC/],
    [pngClaiming(40_000, 25_000), 'limit', /120 megapixels/],
  ];
  for (const [bytes, code, cause] of cases) {
    expect(await decode(bytes)).toEqual({ name: 'RungError', code, message: expect.stringMatching(cause) });
  }
  expectQuarters(await decode(formats.heic), QUARTERS, 'a good HEIC after a bad one');
});

test('common formats need no rare decoder, and one that does not arrive is no bad picture', async ({ page }) => {
  const decode = await openDecoder(page, /libheif|tiff|deep-png/);
  const formats = await everyFormat();
  expectQuarters(await decode(formats.png), QUARTERS, 'PNG');
  for (const bytes of [formats.heic, formats.tiff]) expect(await decode(bytes)).toMatchObject({ code: 'download' });
});

test('48-megapixel photos decode in flat memory', async ({ page, browser }) => {
  test.skip(process.platform !== 'linux', 'The memory is read from /proc.');
  const session = await browser.newBrowserCDPSession();
  const megabytes = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const resident = processInfo.map(({ id }) =>
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]),
    );
    return resident.reduce((sum, kilobytes) => sum + kilobytes, 0) / 1000;
  };
  const decode = await openDecoder(page);
  const photo = await sharp({ create: { width: 8000, height: 6000, channels: 3, background: 'red' } })
    .jpeg({ optimiseCoding: false })
    .toBuffer();
  const before = await megabytes();
  for (let i = 0; i < 10; i++) expect(await decode(photo)).toMatchObject({ width: 8000 });
  // Each takes 192 MB while it is open.
  expect((await megabytes()) - before).toBeLessThan(4 * 192);
});
