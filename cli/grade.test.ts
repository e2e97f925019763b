import {
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { writeShade, writeShades } from '../scripts/testing/shade-files';
import { scratch } from './testing/run';

const { at, rung, shell, start } = scratch();
const read = (path: string) => readFileSync(at(path), 'utf8');
const rowsOf = (csv: string) => Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
const sizeOf = (path: string) => statSync(at(path), { throwIfNoEntry: false })?.size ?? 0;
const leftovers = () => readdirSync(at('.')).filter((name) => /\.(partial|journal)$/.test(name));
let shades: string[];

beforeAll(async () => {
  shades = (await writeShades(at('shades'), 4)).map((path) => `shades/${path}`).sort();
  const trained = await rung('train shades -o m.rung --order night,dusk,noon --effort quick --input-size 64');
  expect(trained).toMatchObject({ code: 0, stderr: '' });
}, 120_000);

test('every file gets a row in a stable order, and a bad one has its cause', async () => {
  await writeShade(at('mixed/b/=1+1.jpg'), 210, 1);
  await writeShade(at('mixed/a.webp'), 40, 2);
  const picture = readFileSync(at('mixed/a.webp'));
  const inner = zipSync({ 'deep.webp': picture });
  writeFileSync(at('mixed/c.zip'), zipSync({ 'z.webp': picture, 'labels.csv': picture, 'inner.zip': inner }));
  for (const name of ['.DS_Store', 'labels.csv', 'torn.zip']) writeFileSync(at(`mixed/${name}`), 'x');
  writeFileSync(at('mixed/cut.webp'), picture.subarray(0, 40));
  symlinkSync('nowhere', at('mixed/gone.jpg'));
  symlinkSync('..', at('mixed/b/loop'));
  copyFileSync(at('mixed/a.webp'), at('=a.webp'));

  const { code, stdout, stderr } = await rung('grade m.rung mixed =a.webp');
  expect(stdout.split('\r\n')[0].replace('\uFEFF', '')).toBe(
    'file,label,interval_low,interval_high,unsure,unfamiliar,differs,p(night),p(dusk),p(noon),score,problem',
  );
  expect(rowsOf(stdout).map(({ file, label, problem }) => [file, label || problem])).toEqual([
    ['mixed/a.webp', 'night'],
    ['mixed/b/=1+1.jpg', 'noon'],
    ['mixed/c.zip/z.webp', 'night'],
    ['mixed/c.zip/inner.zip/deep.webp', 'night'],
    ['mixed/cut.webp', expect.stringMatching(/^mixed\/cut.webp is cut short/)],
    ['mixed/gone.jpg', 'mixed/gone.jpg cannot be read: no such file or directory.'],
    ['mixed/torn.zip', expect.stringMatching(/^mixed\/torn.zip is damaged/)],
    ["'=a.webp", 'night'],
  ]);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: 3 of 8 files could not be graded[^\n]*\n$/)]);
});

test('shards part the pictures, however the folder is spelt', async () => {
  const runs = await Promise.all([
    rung('grade m.rung shades --shard 1/2 -j 1'),
    rung(`grade m.rung ${at('shades')}/ --shard 2/2 -j 1`),
  ]);
  const shares = runs.map(({ stdout }) => rowsOf(stdout).map(({ file }) => file.replace(`${at('.')}/`, '')));
  expect(shares.flat().sort()).toEqual(shades);
  expect(Math.min(...shares.map(({ length }) => length))).toBeGreaterThan(0);
});

test('--faces gives a row for each face, and one with the cause where there is none', async () => {
  copyFileSync('node_modules/@vladmandic/face-api/demo/sample3.jpg', at('three.jpg'));
  const { stdout } = await rung(`grade age three.jpg ${shades[0]} --faces -j 1`);
  const rows = rowsOf(stdout);
  expect(rows.map(({ file, face }) => `${file} ${face}`)).toEqual([
    ...[1, 2, 3].map((n) => `three.jpg ${n}`),
    `${shades[0]} `,
  ]);
  expect(new Set(rows.slice(0, 3).map((row) => row.face_x)).size).toBe(3);
  expect(Number(rows[0].estimate)).toBeGreaterThan(15);
  expect(rows[3].problem).toMatch(/no face/i);
});

test('after an interrupt and a kill, --resume gives the bytes of an unbroken run', async () => {
  // Far more than can be graded before the signal comes. Most are removed before the last run.
  const names = Array.from({ length: 5000 }, (_, i) => at(`many/${10_000 + i}.png`));
  mkdirSync(at('many'));
  names.forEach((name, i) => linkSync(at(shades[i % shades.length]), name));
  writeFileSync(at('many.csv'), 'the old grades');
  const line = 'grade m.rung many -o many.csv --resume';

  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGKILL', 'SIGKILL'],
  ] as const) {
    const size = sizeOf('many.csv.partial');
    const { child, ended, reaches } = start(line);
    await reaches(() => sizeOf('many.csv.partial') > size + 500);
    child.kill(signal);
    expect((await ended).code).toBe(code);
    expect(read('many.csv')).toBe('the old grades');
  }
  const partial = read('many.csv.partial');
  const otherModel = await rung('grade age many -o many.csv --resume');
  expect([otherModel.code, otherModel.stderr]).toEqual([1, expect.stringContaining('another model')]);
  expect(read('many.csv.partial')).toBe(partial);

  const torn = partial.slice(0, partial.lastIndexOf('\r\n') - 5);
  const whole = rowsOf(torn).length - 1;
  writeFileSync(at('many.csv.partial'), torn);
  for (const name of names.slice(whole + 10)) rmSync(name);
  expect(await rung(line)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`Going on after ${whole.toLocaleString('en')} pictures.`),
  });
  await rung('grade m.rung many -o unbroken.csv');
  expect(read('many.csv')).toBe(read('unbroken.csv'));
  expect(rowsOf(read('many.csv'))).toHaveLength(whole + 10);
  expect(leftovers()).toEqual([]);
});

test('a file that cannot grow fails the run, and the older one stays', async () => {
  writeFileSync(at('full.jsonl'), 'the old grades');
  const { code, stderr } = await shell('ulimit -f 1; rung grade m.rung shades -o full.jsonl -j 1');
  expect([code, stderr]).toEqual([1, 'error: Cannot write full.jsonl: file too large.\n']);
  expect(read('full.jsonl')).toBe('the old grades');
  expect(JSON.parse(read('full.jsonl.partial').split('\n')[0])).toMatchObject({
    file: shades[0],
    label: 'dusk',
    level: 1,
  });
  for (const name of leftovers()) rmSync(at(name));
});

test('links, pipes and descriptors are written through, and a reader may leave', async () => {
  writeFileSync(at('real.csv'), '', { mode: 0o600 });
  symlinkSync('real.csv', at('link.csv'));
  const grade = `rung grade m.rung ${shades[0]} -j 1`;
  const runs = await Promise.all([
    shell(`${grade} -o link.csv`),
    shell(`mkfifo pipe; cat pipe > piped.csv & ${grade} -o pipe; wait`),
    shell(`echo before > shell.csv; ${grade} -o /dev/stdout >> shell.csv`),
    shell(`${grade} | true`),
  ]);
  expect(runs).toEqual(runs.map(() => ({ code: 0, stdout: '', stderr: '' })));
  expect(rowsOf(read('real.csv'))).toHaveLength(1);
  expect([read('piped.csv'), read('shell.csv')]).toEqual([read('real.csv'), `before\n${read('real.csv')}`]);
  expect([lstatSync(at('link.csv')).isSymbolicLink(), statSync(at('pipe')).isFIFO()]).toEqual([true, true]);
  expect(statSync(at('real.csv')).mode & 0o777).toBe(0o600);
});

test.each([
  [2, 'grade m.rung', "missing required argument 'inputs'"],
  [2, 'grade m.rung shades --shard 0/2', 'with i from 1 to n'],
  [2, 'grade m.rung shades --resume', '--resume needs -o'],
  [2, 'grade m.rung shades -o m.rung', 'm.rung is an input'],
  [2, 'graed m.rung shades', '"graed" is no command'],
  [1, 'grade m.rung shades -o no/out.csv', 'Cannot write no/out.csv: no such file or directory'],
  [1, 'grade m.rung shades lost -o out.csv', 'Cannot read lost: no such file or directory'],
])('exit code %i: rung %s', async (code, line, cause) => {
  expect(await rung(line)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
  expect([existsSync(at('out.csv')), leftovers()]).toEqual([false, []]);
});
