/** The built library under Node. */
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openAsBlob,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { blotSamples, scale } from '../../../../scripts/testing/blots';
import { rung } from '../../../../scripts/testing/node-library';
import type { Model } from '../../api';
import { drawing, everyFormat, QUARTERS } from '../../images/decoders/testing/pictures';
import { withPicture } from '../../images/decode';
import { openFile } from './files';

const folder = mkdtempSync(join(tmpdir(), 'rung-node-'));
const at = (path: string) => join(folder, path);
const samples = await blotSamples(21);
const SMALL = { effort: 'quick', inputSize: 64 } as const;
let model: Model;

function write(path: string, bytes: Uint8Array | string) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), bytes);
  return at(path);
}

beforeAll(async () => {
  for (const { name, level, image } of samples) write(`photos/${scale.levels[level].label}/${name}`, image);
  model = await rung.train({ ...(await rung.readSamples([at('photos/')])), ...SMALL });
  write('blots.rung', new Uint8Array(await (await model.save()).arrayBuffer()));
});

afterAll(() => rmSync(folder, { recursive: true }));

test('a path stands wherever a file does', async () => {
  const path = at('photos/high/2.png');
  const { score, label } = await model.predict(path);
  expect(label).toBe('high');
  const blob = await openAsBlob(path);
  for (const picture of [pathToFileURL(path), samples[2].image, blob, new File([blob], 'a.png')])
    expect((await model.predict(picture)).score).toBe(score);
  const file = at('blots.rung');
  for (const source of [file, pathToFileURL(file), await openAsBlob(file)])
    expect((await (await rung.loadModel(source)).predict(path)).score).toBe(score);
  const byPath = samples.map(({ name, level }) => ({
    name,
    level,
    image: at(`photos/${scale.levels[level].label}/${name}`),
  }));
  const base = await rung.importBackbone({ files: [file] });
  const again = await rung.train({ samples: byPath, scale, base, ...SMALL });
  expect((await again.predict(path)).label).toBe('high');
  expect(await rung.countFaces([path])).toBe(0);
});

test('a refusal names the path and the cause', async () => {
  await expect(model.predict(at('gone.jpg'))).rejects.toThrow(/gone\.jpg does not exist/);
  await expect(model.predict(at('photos'))).rejects.toThrow(/photos is a folder/);
  await expect(rung.loadModel(at('gone.rung'))).rejects.toThrow(/gone\.rung does not exist/);
  await expect(rung.loadModel(at('photos/low/0.png'))).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringContaining('0.png'),
  });
  await expect(rung.readSamples([at('nowhere')])).rejects.toThrow(/nowhere does not exist/);
  await expect(rung.loadModel('age', { backend: 'webgl' })).rejects.toMatchObject({ code: 'backend' });
  truncateSync(write('huge.jpg', ''), 3e9);
  await expect(model.predict(at('huge.jpg'))).rejects.toMatchObject({ code: 'limit' });
});

test('files are named from the folder that holds them all, and links do no harm', async () => {
  const paths = ['a/low/1.png', 'b/high/1.png'].map((path, i) => write(`linked/${path}`, samples[i].image));
  symlinkSync('..', at('linked/a/loop'));
  symlinkSync('nothing', at('linked/a/low/broken.png'));
  const names = async (inputs: string[]) => (await rung.readSamples(inputs)).samples.map(({ name }) => name);
  expect(await names([...paths, paths[0]])).toEqual(['a/low/1.png', 'b/high/1.png']);
  const read = await rung.readSamples([at('linked')]);
  expect(read.samples.map(({ name }) => name)).toEqual(['linked/a/low/1.png', 'linked/b/high/1.png']);
  expect(read.problems.filter(({ question }) => !question)).toEqual([
    { file: 'linked/a/low/broken.png', message: expect.stringContaining('does not exist') },
  ]);
});

test('a file is read right past 4 GB', async () => {
  truncateSync(write('large.zip', ''), 2 ** 32);
  await appendFile(at('large.zip'), 'the end');
  const file = await openFile(at('large.zip'));
  expect([file.size, await file.slice(-7).slice(4).text()]).toEqual([2 ** 32 + 7, 'end']);
  expect(await new Response(file.slice(2 ** 32).stream()).text()).toBe('the end');
});

function longHeader(bmp: Buffer) {
  const pixels = Buffer.concat(
    Array.from({ length: (bmp.length - 54) / 3 }, (_, i) => Buffer.from([...bmp.subarray(54 + 3 * i, 57 + 3 * i), 0])),
  );
  const header = Buffer.concat([bmp.subarray(0, 54), Buffer.alloc(84)]);
  for (const [place, value] of [
    [2, 138 + pixels.length],
    [10, 138],
    [14, 124],
  ])
    header.writeUInt32LE(value, place);
  header.writeUInt16LE(32, 28);
  return Buffer.concat([header, pixels]);
}

test('every format decodes to the same colours, over white', async () => {
  const formats = await everyFormat();
  const clear = await drawing(QUARTERS.map((colour, i) => (i === 3 ? [0, 0, 0, 0] : [...colour, 255])))
    .png()
    .toBuffer();
  for (const [name, bytes] of Object.entries({ ...formats, clear, 'BMP of 32 bits': longHeader(formats.bmp) })) {
    const colours = await withPicture(new Blob([bytes]), name, ({ row }) =>
      [16, 48].flatMap((y) => [32, 96].flatMap((x) => [...row(y).subarray(4 * x, 4 * x + 3)])),
    );
    expect(Math.max(...QUARTERS.flat().map((value, i) => Math.abs(value - colours[i]))), name).toBeLessThan(12);
  }
});

test('grade keeps the order, and a bad picture is a result with its own name', async () => {
  const pictures = [...samples, { name: 'text.png', image: new Blob(['hello']) }, ...samples];
  const grades = [];
  for await (const each of rung.grade(model, pictures, { jobs: 2 })) grades.push(each);
  expect(grades.map(({ picture }) => picture)).toEqual(pictures);
  expect(grades[21]).toMatchObject({ predictions: [], problem: expect.stringMatching(/^text\.png is not a picture/) });
  expect(grades.slice(22)).toEqual(grades.slice(0, 21));
});

test('grade ends on an abort, and on a model that is disposed of', async () => {
  const stop = new AbortController();
  const stopped = rung.grade(model, samples, { signal: stop.signal });
  await stopped.next();
  stop.abort('enough');
  await expect(stopped.next()).rejects.toBe('enough');
  const gone = await rung.loadModel(at('blots.rung'));
  gone.dispose();
  await expect(rung.grade(gone, samples).next()).rejects.toThrow(/disposed of/);
});

test('evaluateModel counts what it could read, and tells of the rest', async () => {
  const problems: unknown[] = [];
  const wrong = [{ ...samples[0], level: 2 }, samples[2], { name: 'x.png', level: 0, image: at('x.png') }];
  const { figures } = await rung.evaluateModel(model, wrong, { onProblem: ({ file }) => problems.push(file) });
  expect([figures.count, figures.mae, problems]).toEqual([2, 1, ['x.png']]);
  await expect(rung.evaluateModel(model, wrong.slice(2))).rejects.toThrow(/no picture to evaluate on.*x\.png/);
  await expect(rung.evaluateModel(model, [{ ...samples[0], level: 3 }])).rejects.toThrow(/0\.png has the level 3/);
});

test('a workspace keeps features in its own folder', async () => {
  const run = () => rung.train({ samples, scale, ...SMALL, workspace: at('photos') });
  const first = await run();
  const second = await run();
  expect([first.details?.computed, second.details?.computed]).toEqual([21, 0]);
  expect(second.details?.scores).toEqual(first.details?.scores);
  await rung.clearWorkspace(at('photos'));
  expect([existsSync(at('photos.workspace')), existsSync(at('photos'))]).toEqual([false, true]);
});

test('a script ends by itself and prints only its own words, though it disposes of nothing', async () => {
  const { heic } = await everyFormat();
  const script = `
    import { grade, loadModel } from 'rung';
    const [file, good, bad] = process.argv.slice(1);
    const model = await loadModel(file);
    await loadModel('age');
    await model.predict(good);
    await model.predict(bad).catch(({ code }) => console.log(code));
    await grade(model, Array(80).fill({ name: 'a', image: good }), { jobs: 3 }).next();`;
  const files = [at('blots.rung'), write('good.heic', heic), write('bad.heic', Buffer.from(heic).fill(0xfe, 110, 140))];
  const output = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, ...files]);
  expect(output).toEqual({ stdout: 'bad-input\n', stderr: '' });
});
