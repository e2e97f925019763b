import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { withRating } from '../../lib/ordinal/formats';
import { drawnSet } from '../../scripts/testing/drawn';
import { writeShade, writeShades } from '../../scripts/testing/shade-files';
import { scratch } from '../testing/run';

const { at, rung } = scratch();
const filesIn = (folder: string) =>
  readdirSync(at(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(at(`${folder}/${path}`)).isFile())
    .sort();
const contentsOf = (folder: string) =>
  Object.fromEntries(filesIn(folder).map((path) => [path, readFileSync(at(`${folder}/${path}`), 'latin1')]));
const starsIn = (text: string) => /Rating="(\d)"/.exec(text)?.[1];

beforeAll(async () => {
  await writeShades(at('shades'), 4);
  const trained = await rung('train shades -o m.rung --order night,dusk,noon --effort quick --input-size 64');
  expect(trained).toMatchObject({ code: 0 });
}, 120_000);

async function writeHoliday(folder: string) {
  await writeShade(at(`${folder}/one/a.jpg`), 210, 1);
  await writeShade(at(`${folder}/two/a.jpg`), 210, 2);
  await writeShade(at(`${folder}/b.webp`), 40, 3);
  writeFileSync(at(`${folder}/b.xmp`), `${Buffer.from(withRating(undefined, 3, ''))}<!-- mine -->`);
  return contentsOf(folder);
}

test('--sort-into copies every namesake once, however often it runs, even inside the input', async () => {
  const before = await writeHoliday('trip');
  for (let turn = 0; turn < 2; turn++) {
    expect(await rung('grade m.rung trip --sort-into trip/sorted')).toMatchObject({
      code: 0,
      stderr: 'Sorted 3 pictures into trip/sorted.\n',
    });
    expect(filesIn('trip/sorted')).toEqual([
      'night/b.webp',
      'night/b.webp.xmp',
      expect.stringMatching(/^noon\/a \(\w{6}\)\.jpg$/),
      'noon/a.jpg',
    ]);
  }
  expect(Object.values(contentsOf('trip/sorted')).sort()).toEqual(Object.values(before).sort());
  expect(contentsOf('trip')).toMatchObject(before);
  expect(await rung('grade m.rung trip --sort-into trip')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/trip is an input/),
  });
}, 60_000);

test('--xmp changes only sidecars, and with --sort-into only the copies', async () => {
  const before = await writeHoliday('tour');
  expect(await rung('grade m.rung tour --sort-into rated --xmp')).toMatchObject({ code: 0 });
  expect(contentsOf('tour')).toEqual(before);
  expect(
    ['noon/a.jpg', 'noon/a.jpg.xmp', 'night/b.webp.xmp'].map((path) => starsIn(contentsOf('rated')[path])),
  ).toEqual(['5', '5', '1']);

  writeFileSync(at('tour/two/a.jpg.xmp'), '<torn');
  const { code, stderr } = await rung('grade m.rung tour --xmp');
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/two\/a.jpg.xmp is damaged.*Rated 2 pictures, but 1 sidecar/s),
  ]);
  expect(contentsOf('tour')).toEqual({
    ...before,
    'b.xmp': expect.stringMatching(/Rating="1".*<!-- mine -->/s),
    'one/a.jpg.xmp': expect.stringMatching(/Rating="5"/),
    'two/a.jpg.xmp': '<torn',
  });
}, 60_000);

test('an unfamiliar picture gets a folder of its own and no stars, and a batch of them one warning', async () => {
  await writeShade(at('mixed/a.jpg'), 210, 1);
  for (const { name, image } of drawnSet('needle', 10, 0).samples)
    writeFileSync(at(`mixed/${name}`), new Uint8Array(await image.arrayBuffer()));
  const { code, stderr } = await rung('grade m.rung mixed --sort-into parted --xmp');
  expect([code, stderr.match(/warning: As a whole/g).length]).toEqual([0, 1]);
  expect(stderr).toContain('10 pictures are unfamiliar to the model, and got the folder "unfamiliar" and no stars.');
  expect(filesIn('parted')).toEqual([
    'noon/a.jpg',
    'noon/a.jpg.xmp',
    ...[...'0123456789'].map((i) => `unfamiliar/${i}.png`),
  ]);
  await rung('grade m.rung mixed --xmp');
  expect(filesIn('mixed').filter((name) => name.endsWith('.xmp'))).toEqual(['a.jpg.xmp']);
}, 60_000);
