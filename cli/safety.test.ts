/** What the command must never do with no option set: destroy, leak, or pass off unfinished work as done. */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { writeShade, writeShades } from '../scripts/testing/shade-files';
import { scratch } from './testing/run';

const { at, rung, start, shell } = scratch();
const QUICK = '--effort quick --input-size 64';
const ORDER = '--order night,dusk,noon';
const filesIn = (folder: string) =>
  readdirSync(at(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes('.'))
    .sort();
const rating = (stars: number) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="${stars}"/></rdf:RDF></x:xmpmeta>`;

beforeAll(async () => {
  await writeShades(at('shades'), 4);
  const runs = await Promise.all([
    rung(`train shades -o m.rung ${ORDER} ${QUICK}`),
    rung(`train shades -o other.rung --order dusk,night,noon ${QUICK} --labels folder`),
  ]);
  expect(runs).toMatchObject([{ code: 0 }, { code: 0 }]);
});

test('without a terminal, an order that is a guess ends the command', async () => {
  const { code, stderr } = await rung(`train shades -o guess.rung ${QUICK}`);
  expect([code, stderr, existsSync(at('guess.rung'))]).toEqual([
    2,
    expect.stringContaining('--order dusk,night,noon'),
    false,
  ]);
});

test('--xmp keeps the ratings of people, replaces its own, and follows --best', async () => {
  for (const [i, name] of ['five', 'rejected', 'unrated', 'none'].entries())
    await writeShade(at(`stars/${name}.jpg`), 40, i);
  await sharp(at('stars/none.jpg')).withXmp(rating(4)).toFile(at('stars/inside.jpg'));
  for (const [name, stars] of Object.entries({ five: 5, rejected: -1, unrated: 0 }))
    writeFileSync(at(`stars/${name}.jpg.xmp`), rating(stars));
  const starsNow = () =>
    filesIn('stars').flatMap((name) =>
      name.endsWith('.xmp')
        ? `${name.split('.')[0]} ${/xmp:Rating="(-?\d)/.exec(readFileSync(at(`stars/${name}`), 'utf8'))[1]}`
        : [],
    );

  expect(await rung('grade m.rung stars --xmp')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/rating of 3 pictures[^]*Rated 2/),
  });
  expect(starsNow()).toEqual(['five 5', 'none 1', 'rejected -1', 'unrated 1']);
  await rung('grade m.rung stars --xmp --best low');
  expect(starsNow()).toEqual(['five 5', 'none 5', 'rejected -1', 'unrated 5']);
  const { stdout } = await rung(`train stars -o stars.rung ${QUICK}`);
  expect(stdout).toMatch(/2 labelled pictures[^]*--model-stars yes/);
});

test('a picture is never sorted into a second level, and nothing is removed', async () => {
  await writeShades(at('twice'), 1, 50);
  await rung('grade m.rung twice --sort-into sorted --xmp');
  renameSync(at('sorted/noon'), at('sorted/mine'));
  const before = filesIn('sorted');
  for (const flags of ['', ' --xmp']) {
    const { code, stderr } = await rung(`grade m.rung twice/noon --sort-into sorted${flags}`);
    expect([code, stderr, filesIn('sorted')]).toEqual([1, expect.stringContaining('sorted/mine/noon-0.png'), before]);
  }
});

test('a reader that leaves early does not end the sorting', async () => {
  await writeShades(at('many'), 30, 100);
  expect(await shell('rung grade m.rung many --sort-into all | head -n 1')).toMatchObject({ code: 0 });
  expect(filesIn('all')).toHaveLength(90);
});

test('a kill while a copy is written leaves no part of it under its name, and no trace after --resume', async () => {
  await writeShades(at('cut'), 1, 200);
  const killer = `const fs = require('fs'); const write = fs.writeFileSync;
    fs.writeFileSync = (path, bytes, options) => {
      if (!bytes.length) return write(path, bytes, options);
      write(path, bytes.subarray(0, 9), options);
      process.kill(process.pid, 'SIGKILL');
    };
    require('module').syncBuiltinESMExports();`;
  writeFileSync(at('killer.cjs'), killer);
  const line = 'rung grade m.rung cut -o cut.csv --sort-into whole';
  expect((await shell(`NODE_OPTIONS="-r ./killer.cjs" ${line}`)).code).not.toBe(0);
  expect(filesIn('whole')).toEqual([expect.stringMatching(/\/\.\w+\.partial$/)]);
  await shell(`${line} --resume`);
  expect(filesIn('whole')).toEqual(filesIn('cut'));
});

test('no output replaces a file among the inputs, but one may replace its own earlier result there', async () => {
  await writeShades(at('own'), 2, 300);
  writeFileSync(at('own/labels.csv'), 'file,label\nnight-0.png,night\nnoon-0.png,noon');
  await writeShade(at('linked/a.png'), 40, 1);
  symlinkSync('../linked', at('own/link'));
  const refused = await Promise.all(
    [
      'grade m.rung own -o own/labels.csv',
      'grade m.rung own -o linked/a.png',
      'train own -o own/night/night-0.png',
      'train own/labels.csv -o own/night/night-0.png',
      'train own --base m.rung -o m.rung',
      'evaluate m.rung own --report own/labels.csv',
    ].map(rung),
  );
  expect(refused.map(({ code, stderr }) => [code, /would replace it/.test(stderr)])).toEqual(
    refused.map(() => [2, true]),
  );
  for (let turn = 0; turn < 2; turn++)
    expect(await rung('grade m.rung own -o own/grades.csv')).toMatchObject({ code: 0 });
});

test('a folder that goes away ends grading and training with an error, and no result', async () => {
  await Promise.all(['gone', 'lost'].map((name) => writeShades(at(name), 100, 400)));
  const grading = start('grade m.rung gone -o gone.csv -j 1');
  await grading.reaches(
    () => existsSync(at('gone.csv.partial')) && readFileSync(at('gone.csv.partial')).includes('.png'),
  );
  renameSync(at('gone'), at('gone-away'));
  const training = start(`train lost -o lost.rung ${ORDER} ${QUICK} -j 1`);
  await training.reaches(
    () => existsSync(at('lost.rung.workspace/features')) && readdirSync(at('lost.rung.workspace/features')).length > 0,
  );
  renameSync(at('lost/noon'), at('lost-noon'));
  const failed = { code: 1, stderr: expect.stringContaining('went away during the run') };
  expect(await Promise.all([grading.ended, training.ended])).toMatchObject([failed, failed]);
  expect(['gone.csv', 'lost.rung'].map((name) => existsSync(at(name)))).toEqual([false, false]);
  renameSync(at('gone-away'), at('gone'));
  await rung('grade m.rung gone -o gone.csv --resume');
  expect(readFileSync(at('gone.csv'), 'utf8').match(/\.png,(night|dusk|noon),/g)).toHaveLength(300);
});

test.runIf(process.platform === 'linux')('a file whose name is Latin-1 is read, rated and sorted', async () => {
  await writeShade(at('a.png'), 210, 1);
  const path = (rest: string) => Buffer.concat([Buffer.from(at('old/')), Buffer.from(rest, 'latin1')]);
  mkdirSync(path('été'), { recursive: true });
  renameSync(at('a.png'), path('été/café.png'));
  writeFileSync(at('old/t.csv'), 'file,label\ncafé.png,noon');
  expect((await rung('grade m.rung old --xmp')).stdout).toContain('old/été/café.png,noon');
  expect(existsSync(path('été/café.png.xmp'))).toBe(true);
  expect((await rung('evaluate m.rung old')).stdout).toMatch(/^Measured on 1 picture/);
  expect(await shell('rung grade m.rung old/*/*.png --sort-into new')).toMatchObject({ code: 0 });
  expect(filesIn('new')).toHaveLength(2);
});

test('a picture with a side past the limit is one problem among the others', async () => {
  await writeShade(at('thin/a.png'), 40, 1);
  await sharp({ create: { width: 1, height: 70_000, channels: 3, background: 'red' } }).toFile(at('thin/b.png'));
  const { code, stdout } = await rung('grade m.rung thin');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/a\.png,night[^]*b\.png is 1 × 70000 pixels.*on a side/)]);
});

test.each([3e38, 1e9])('a model whose head has weights of %d is refused', async (weight) => {
  const entries = unzipSync(readFileSync(at('m.rung')));
  const weights = Buffer.from(entries['weights.safetensors']);
  const start = 8 + weights.readUInt32LE();
  const [from, to] = JSON.parse(weights.toString('utf8', 8, start))['head.kernel'].data_offsets;
  for (let place = from; place < to; place += 4) weights.writeFloatLE(weight, start + place);
  writeFileSync(at('huge.rung'), zipSync({ ...entries, 'weights.safetensors': weights }));
  expect(await rung('grade huge.rung shades')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('huge.rung is damaged'),
  });
});

test('no file that is made to be shared holds a path, a subject, a column or a picture', async () => {
  const paths = await writeShades(at('SECRET-clinic'), 4, 800);
  const rows = paths.map((path, i) => `${path},${path.split('/')[0]},SECRET-${i >> 1},SECRET-${i % 2}`);
  writeFileSync(at('SECRET-clinic/t.csv'), ['file,label,patient,name', ...rows].join('\n'));
  writeFileSync(at('SECRET-clinic/night/SECRET.png'), 'no picture');
  // A file in the place of the workspace's folder makes the run note that it could store nothing.
  mkdirSync(at('SECRET-models/shared.rung.workspace'), { recursive: true });
  writeFileSync(at('SECRET-models/shared.rung.workspace/features'), '');
  const model = 'SECRET-models/shared.rung';
  expect((await rung(`train SECRET-clinic -o ${model} ${ORDER} ${QUICK}`)).stdout).toContain('could not be stored');
  const formats = ['onnx', 'tfjs', 'site'];
  await Promise.all(
    [
      `evaluate ${model} SECRET-clinic --report shared.html`,
      ...formats.map((format) => `export ${model} -f ${format} -o ${format}.zip`),
    ].map(rung),
  );
  const entries = [model, ...formats.map((format) => `${format}.zip`)].flatMap((name) =>
    Object.entries(unzipSync(readFileSync(at(name)))),
  );
  const leaks = [...entries, ['report', readFileSync(at('shared.html'))]].filter(([, bytes]) =>
    new RegExp(`SECRET|night-\\d|base64,/9j|${at('')}|${process.cwd()}`).test(strFromU8(bytes, true)),
  );
  expect(leaks.map(([name]) => name)).toEqual([]);
});
