import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { sha256 } from '../lib/ordinal/files/hash';
import { DEFAULTS } from '../lib/ordinal/basics';
import { startAdapting } from '../lib/studio/project/adapting';
import { edited, projectOn } from '../lib/studio/project/testing/contents';
import { writeBackup } from '../lib/studio/store/backup-file';
import { drawnTrays, traysScale } from '../scripts/testing/drawn';
import { rung as library } from '../scripts/testing/node-library';
import { SHADES, writeShades } from '../scripts/testing/shade-files';
import { writeTinyDino } from '../scripts/testing/tiny-dinov2';
import { scratch } from './testing/run';

const { at, rung, start } = scratch();
const unzipped = (path: string) => unzipSync(readFileSync(at(path)));
const manifestOf = (path: string) => JSON.parse(strFromU8(unzipped(path)['model.json']));
const levelOf = (path: string) => Object.keys(SHADES).indexOf(path.split('/')[0]);
let shades: string[];
let trained: Awaited<ReturnType<typeof rung>>;

beforeAll(async () => {
  shades = await writeShades(at('shades'), 8);
  const rows = shades.map((path, i) => `${path},${levelOf(path) * 10},${i % 4}`);
  writeFileSync(at('shades/lux.csv'), ['file,p,q', ...rows, 'lost.png,0,0'].join('\n'));
  writeFileSync(at('shades/other.csv'), `file,label\n${shades[0]},70`);
  trained = await rung('train shades/lux.csv -o lux.rung --effort quick --input-size 64 --unit lux --metric within:1');
}, 120_000);

test('train tells how it read a table, asks with flags, and ends with figures and advice', () => {
  const { code, stdout, stderr } = trained;
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: .*lost\.png[^\n]*\n$/)]);
  expect(stdout).toContain('Table shades/lux.csv: pictures in "file"; labels in "p". 24 of 25 rows found a picture.');
  expect(stdout).toContain('The labels come from the column "p" of shades/lux.csv.');
  expect(stdout).toMatch(/3 levels:\n +0 +8 +#+\n +10 +8 +#+\n +20 +8 +#+\n/);
  expect(stdout).toContain('  --label-column p  # p (taken)\n  --label-column q  # q\n');
  expect(stdout).toMatch(/Measured on 24 pictures[^]*Mean error, in lux[^]*Advice:\n- .*\n$/);
  expect(manifestOf('lux.rung').report).toMatchObject({ effort: 'quick', metric: { within: 1 } });
  expect(readdirSync(at('.')).sort()).toEqual(['lux.rung', 'shades']);
});

test("evaluate puts labels on the model's scale, and answers in its unit", async () => {
  const rows = shades.map((path) => `${path},${levelOf(path) === 0 ? 10 : 10 * levelOf(path)}`);
  writeFileSync(at('wrong.csv'), ['file,label', ...rows].join('\n'));
  const line = 'evaluate lux.rung shades/night shades/noon wrong.csv -j 1';
  const [json, text] = await Promise.all([rung(`${line} --json`), rung(line)]);
  expect(JSON.parse(json.stdout).figures).toMatchObject({
    count: 16,
    mae: 0.5,
    confusion: [
      [0, 0, 0],
      [8, 0, 0],
      [0, 0, 8],
    ],
  });
  expect(text.stdout).toMatch(/^Measured on 16 pictures\.\nOff by [\d.]+ lux on average/);
});

test('evaluate writes a report with a column as groups, and with pictures, only if asked', async () => {
  const rows = shades.map((path, i) => `${path},${i === 0 ? 20 : 10 * levelOf(path)},${i < 10 ? '<north>' : 'south'}`);
  writeFileSync(at('sites.csv'), ['file,label,site', ...rows].join('\n'));
  const line = 'evaluate lux.rung shades/night shades/dusk shades/noon sites.csv -j 1';
  const [plain, , ...refused] = await Promise.all(
    [
      '--report plain.html --by site',
      '--report shown.html --pictures',
      '--pictures',
      '--report b --by age',
      '--report sites.csv',
      '--report a -o a',
    ].map((flags) => rung(`${line} ${flags}`)),
  );
  const [without, shown] = ['plain.html', 'shown.html'].map((name) => readFileSync(at(name), 'utf8'));
  expect(without).toContain(plain.stdout.split('\n')[1]);
  expect(without).toMatch(/&#60;north&#62;<\/th><td>10<.*south<\/th><td>14</);
  expect(without).not.toMatch(/<img|\.png/);
  expect(shown).toMatch(new RegExp(`<img alt="" src="data:image/jpeg;base64,/9j/[^>]+><figcaption>night-0.png<`));
  expect(shown).not.toMatch(/north|south/);
  expect(refused.map(({ code }) => code)).toEqual([2, 2, 2, 2]);
});

test('export writes each format as a zip', async () => {
  const runs = await Promise.all([
    rung('export lux.rung --format onnx -o onnx.zip'),
    rung('export lux.rung --format tfjs -o tfjs.zip'),
    rung('export lux.rung --format site -o site.zip --title Light&dark'),
  ]);
  expect(runs).toEqual(runs.map(() => ({ code: 0, stdout: '', stderr: '' })));
  expect(Object.keys(unzipped('onnx.zip'))).toContain('model.onnx');
  for (const zip of ['onnx.zip', 'tfjs.zip'])
    expect(strFromU8(unzipped(zip)['LICENCES.txt'])).toMatch(
      /MobileNetV2[^]*DINOv2[^]*FairFace[^]*TERMS AND CONDITIONS/,
    );
  expect(strFromU8(unzipped('site.zip')['site/licences.txt'])).toMatch(/MobileNetV2[^]*mattiasw\/ExifReader/);
  expect(Object.keys(unzipped('tfjs.zip'))).toContain('model.json');
  expect(strFromU8(unzipped('site.zip')['index.html'])).toContain('<title>Light&#38;dark</title>');
});

test("a backup is trained with its project's scale, settings and test set, a flag overrules a setting, and one that adapts a model does so", async () => {
  const blobs = shades.map((path) => new Blob([readFileSync(at(`shades/${path}`))]));
  const files = await Promise.all(blobs.map(async (blob) => ({ blob, hash: await sha256(blob) })));
  const labels = Object.keys(SHADES);
  const region = { x: 0, y: 0, width: 0.5, height: 0.5 };
  const settings = { ...DEFAULTS, backend: 'webgl', metric: 'qwk', inputSize: 64, region, seed: 7 } as const;
  const items = shades.map((name, id) => ({
    ...{ name, hash: files[id].hash, said: id === 1 ? '' : labels[levelOf(name)] },
    split: id % 8 === 0 ? ('test' as const) : undefined,
  }));
  const contents = edited(projectOn(labels, ...items), () => ({ project: { settings } }));
  const save = async (name, backup) =>
    writeFileSync(at(name), new Uint8Array(await (await writeBackup(backup)).arrayBuffer()));
  await save('light.rungproj', { ...contents, files });

  const { code, stdout } = await rung('train light.rungproj -o light.rung --effort quick');
  expect([code, stdout]).toEqual([0, expect.stringContaining('On the test set, of 3 pictures')]);
  expect(manifestOf('light.rung')).toMatchObject({
    scale: { levels: labels.map((label) => ({ label })) },
    preprocessing: { width: 64, region },
    report: { effort: 'quick', metric: 'qwk', seed: 7, counts: [6, 7, 7] },
  });

  const blob = new Blob([readFileSync(at('light.rung'))]);
  const model = { name: 'light.rung', hash: await sha256(blob), scale: manifestOf('light.rung').scale };
  await save('renamed.zip', {
    ...edited(contents, (now) => startAdapting(now, model)),
    files: [...files, { ...model, blob }],
  });
  expect((await rung('train renamed.zip -o adapted.rung')).code).toBe(0);
  expect(manifestOf('adapted.rung').report.adapted).toBeDefined();
  expect((await rung('train renamed.zip -o adapted.rung --effort quick')).code).toBe(2);
});

test('after a kill, the same command goes on from its checkpoint to the same weights', async () => {
  const line = 'train shades --labels folder --order night,dusk,noon --input-size 64 -o';
  writeFileSync(at('tuned.rung'), 'the old model');
  const folder = at('tuned.rung.workspace/checkpoints');
  const { child, ended, reaches } = start(`${line} tuned.rung`);
  await reaches(() => existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith('draft')));
  child.kill('SIGKILL');
  expect([(await ended).code, readFileSync(at('tuned.rung'), 'utf8')]).toEqual(['SIGKILL', 'the old model']);

  const [resumed] = await Promise.all([rung(`${line} tuned.rung`), rung(`${line} unbroken.rung`)]);
  expect([resumed.code, resumed.stderr]).toEqual([0, 'Going on from the checkpoint in tuned.rung.workspace\n']);
  expect(existsSync(at('tuned.rung.workspace'))).toBe(false);
  const [tuned, unbroken] = await Promise.all(
    ['tuned.rung', 'unbroken.rung'].map(async (name) => [
      manifestOf(name).report.curve,
      await sha256(new Blob([unzipped(name)['weights.safetensors']])),
    ]),
  );
  expect(tuned).toEqual(unbroken);
});

test.each([
  [2, 'train shades', "required option '-o, --output <file>'"],
  [2, 'train shades -o m.rung --metric best', 'Give mae, accuracy'],
  [2, 'train shades/lux.csv -o m.rung --table lux.csv --sheet A', 'Those read are: shades/lux.csv'],
  [1, 'train shades -o m.rung --label-column z', 'has no column "z"'],
  [1, 'train shades/dusk -o m.rung', 'No picture has a label'],
  [1, 'export shades/lux.csv --format onnx -o m.rung', 'shades/lux.csv'],
])('exit code %i: rung %s', async (code, line, cause) => {
  expect(await rung(line)).toMatchObject({ code, stderr: expect.stringContaining(cause) });
  expect(readdirSync(at('.')).filter((name) => name.startsWith('m.rung'))).toEqual([]);
});

test('train takes DINOv2 from a folder, and does not ask the hub for a path that is mistyped', async () => {
  writeTinyDino(at('dino'));
  const line = 'train shades/lux.csv -o both.rung --effort quick --input-size 64 --extra-backbone';
  const mistyped = await rung(`${line} ./dion`);
  expect([mistyped.code, mistyped.stderr]).toEqual([1, expect.stringContaining('./dion')]);
  expect((await rung(`${line} dino`)).code).toBe(0);
  expect(manifestOf('both.rung').parts).toContainEqual(expect.objectContaining({ backbone: 'dinov2' }));
});

test('a YOLO set trains a model that gives a row for each object, and one for a picture with none', async () => {
  const zip = await library.exportBoxes({ samples: drawnTrays(10, 0), scale: traysScale }, 'yolo');
  writeFileSync(at('trays.zip'), new Uint8Array(await zip.arrayBuffer()));
  for (const [name, most] of [
    ['two.png', 2],
    ['none.png', 0],
  ] as const)
    writeFileSync(at(name), new Uint8Array(await drawnTrays(1, 1, most)[0].image.arrayBuffer()));
  expect((await rung('train trays.zip -o trays.rung --effort quick --input-size 64')).stdout).toContain(
    'Objects found: ',
  );
  const { stdout, stderr } = await rung('grade trays.rung two.png none.png');
  const [header, ...rows] = stdout.trim().split('\r\n');
  expect(header).toMatch(/,object,object_x,object_y,object_width,object_height,problem$/);
  expect(rows).toEqual([
    expect.stringMatching(/^two.png,(un)?ripe,.*,1(,\d+){4},$/),
    expect.stringMatching(/^two.png,(un)?ripe,.*,2(,\d+){4},$/),
    expect.stringMatching(/^none.png,+No object was found in none.png.$/),
  ]);
  expect(stderr).toBe('');
}, 120_000);
