/**
 * How fast `rung grade` is, beside its peers on the same two cores. After `npm run build && npm run build:package`:
 *
 *   RUNG_PYTHON=… npx tsx bench/grade.ts [cores] [photos] [small] [efforts] [many] [lots] [--share 1] [--rounds 2]
 *
 * That Python needs onnxruntime, pillow and numpy. `small` needs an optional peer, which npm installs only as a dev
 * dependency: `npm install --no-save --save-dev --ignore-scripts onnxruntime-node`.
 * `--share 0.1` takes a tenth of the pictures, to try the script.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { unzipSync } from 'fflate';
import { mean } from '../lib/ordinal/math/numbers';
import { repeated, writePhotos, writeSmall } from './grade/pictures';
import { time, twoCores, type Contestant, type Timing } from './grade/timing';
import { run } from './node-checks';
import { table } from './table';

const RUNG = 'dist/cli.js';
/** Inside the checkout, where it finds its packages. */
const ONNX_PEER = '.cache/onnx-peer.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { share: { type: 'string', default: '1' }, rounds: { type: 'string', default: '2' } },
});
const suites = {
  cores: benchCores,
  photos: benchPhotos,
  small: benchSmall,
  efforts: benchEfforts,
  many: benchMany,
  lots: benchLots,
};
const chosen = positionals.length > 0 ? positionals : Object.keys(suites);
const python = process.env.RUNG_PYTHON ?? '';
if (chosen.some((name) => !(name in suites) || (!python && ['photos', 'small'].includes(name)))) {
  console.error(
    `Usage: RUNG_PYTHON=… tsx bench/grade.ts [${Object.keys(suites).join(' | ')}] [--share S] [--rounds N]`,
  );
  process.exit(2);
}

const cores = twoCores();
const folder = mkdtempSync(join(tmpdir(), 'rung-grade-'));
const model = join(folder, 'model.rung');
const exported = join(folder, 'onnx');
const predictPy = [python, join(exported, 'predict.py')];

interface Pictures {
  folder: string;
  paths: string[];
}

function picturesOf(name: string, files: readonly string[], count: number): Pictures {
  const own = join(folder, name);
  return { folder: own, paths: repeated(files, Math.max(2, Math.round(count * Number(values.share))), own) };
}

function rung(pictures: Pictures, on: readonly number[] = cores, ...flags: string[]): Contestant {
  return [
    { cores: on, command: [process.execPath, RUNG, 'grade', model, pictures.folder, '--format', 'jsonl', ...flags] },
  ];
}

function oneProcess(command: readonly string[], { paths }: Pictures): Contestant {
  return [{ cores, command: [...command, ...paths] }];
}

function processPerCore(command: readonly string[], { paths }: Pictures): Contestant {
  const half = Math.ceil(paths.length / 2);
  return cores.map((core, i) => ({ cores: [core], command: [...command, ...paths.slice(i * half, (i + 1) * half)] }));
}

/** They take turns, and each one's best round counts. The first is the one that the others are set against. */
async function race(title: string, { paths }: Pictures, contestants: Record<string, Contestant>): Promise<void> {
  const rounds = Object.values(contestants).map((): Timing[] => []);
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [i, each] of Object.values(contestants).entries()) rounds[i].push(await time(each, paths.length));
  }
  const size = Math.round(mean(paths.map((path) => statSync(path).size)) / 1000).toLocaleString('en');
  const row = table(`${paths.length.toLocaleString('en')} ${title}, of ${size} kB on average`, [
    'program',
    'seconds of each round',
    'pictures a second',
    'the first is this many times as fast',
    "mean difference from the first's scores",
  ]);
  const best = rounds.map((timings) => Math.min(...timings.map(({ seconds }) => seconds)));
  for (const [i, name] of Object.keys(contestants).entries()) {
    const gap = mean(rounds[i][0].scores.map((score, picture) => Math.abs(score - rounds[0][0].scores[picture])));
    const against = i === 0 ? ['', ''] : [(best[i] / best[0]).toFixed(2), gap.toFixed(4)];
    const seconds = rounds[i].map((timing) => timing.seconds.toFixed(1)).join(', ');
    row(name, seconds, (paths.length / best[i]).toFixed(1), ...against);
  }
}

function benchCores(small: readonly string[]): Promise<void> {
  const pictures = picturesOf('cores', small, 1500);
  return race('JPEGs of 320 × 320', pictures, {
    '`rung grade` on two cores': rung(pictures),
    '`rung grade` pinned to one': rung(pictures, cores.slice(0, 1)),
  });
}

async function benchPhotos(): Promise<void> {
  const pictures = picturesOf('photos', await writePhotos(join(folder, 'originals')), 48);
  await race('JPEGs of 12 megapixels', pictures, {
    '`rung grade`': rung(pictures),
    '`predict.py`, on native onnxruntime': oneProcess(predictPy, pictures),
    '`predict.py`, a process on each core': processPerCore(predictPy, pictures),
  });
}

async function benchSmall(small: readonly string[]): Promise<void> {
  await build({ entryPoints: ['bench/grade/onnx-peer.ts'], outfile: ONNX_PEER, format: 'esm' });
  const peer = (threads: number): string[] => [process.execPath, ONNX_PEER, exported, String(threads)];
  const pictures = picturesOf('small', small, 1000);
  await race('JPEGs of 320 × 320', pictures, {
    '`rung grade`': rung(pictures),
    '`rung grade --native`': rung(pictures, cores, '--native'),
    'sharp and onnxruntime-web, two threads': oneProcess(peer(2), pictures),
    'sharp and onnxruntime-web, a process on each core': processPerCore(peer(1), pictures),
    '`predict.py`, on native onnxruntime': oneProcess(predictPy, pictures),
  });
}

function benchEfforts(small: readonly string[]): Promise<void> {
  const standard = join(folder, 'standard.rung');
  run('.', process.execPath, RUNG, 'train', join(folder, 'levels'), '-o', standard);
  const pictures = picturesOf('efforts', small, 1000);
  const [{ command }] = rung(pictures);
  return race('JPEGs of 320 × 320', pictures, {
    'a `quick` model': rung(pictures),
    'a `standard` model': [{ cores, command: command.map((word) => (word === model ? standard : word)) }],
  });
}

async function benchMany(small: readonly string[]): Promise<void> {
  const row = table('`rung grade` on one folder of JPEGs of 320 × 320', ['pictures', 'seconds', 'peak MB']);
  const timings: Timing[] = [];
  for (const count of [3000, 30_000]) {
    const pictures = picturesOf(String(count), small, count);
    const timing = await time(rung(pictures), pictures.paths.length);
    timings.push(timing);
    row(pictures.paths.length.toLocaleString('en'), timing.seconds.toFixed(1), timing.megabytes.toFixed(0));
  }
  const [few, many] = timings;
  row('ratio', (many.seconds / few.seconds).toFixed(2), (many.megabytes / few.megabytes).toFixed(2));
}

/** The model is a small one, since only memory is measured. */
async function benchLots(small: readonly string[]): Promise<void> {
  const row = table('`rung grade --by`, with a table and lots of 100', ['pictures', 'seconds', 'peak MB']);
  const [tiny, lots, summary] = ['tiny.rung', 'lots.csv', 'summary.csv'].map((name) => join(folder, name));
  run(
    '.',
    process.execPath,
    RUNG,
    'train',
    join(folder, 'levels'),
    '-o',
    tiny,
    '--effort',
    'quick',
    '--input-size',
    '64',
  );
  for (const count of [10_000, 100_000]) {
    const { folder: own, paths } = picturesOf(`lots-${count}`, small, count);
    writeFileSync(
      lots,
      ['file,lot', ...paths.map((path, i) => `${basename(path)},lot ${Math.floor(i / 100)}`)].join('\n'),
    );
    const command = [
      process.execPath,
      RUNG,
      'grade',
      tiny,
      own,
      lots,
      '-f',
      'jsonl',
      '--by',
      'lot',
      '--summary',
      summary,
    ];
    const { seconds, megabytes } = await time([{ cores, command }], paths.length);
    row(paths.length.toLocaleString('en'), seconds.toFixed(1), megabytes.toFixed(0));
  }
}

try {
  const small = await writeSmall(join(folder, 'levels'));
  run('.', process.execPath, RUNG, 'train', join(folder, 'levels'), '-o', model, '--effort', 'quick');
  run('.', process.execPath, RUNG, 'export', model, '--format', 'onnx', '-o', `${exported}.zip`);
  mkdirSync(exported);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(`${exported}.zip`)))) {
    writeFileSync(join(exported, name), bytes);
  }
  for (const [name, suite] of Object.entries(suites)) if (chosen.includes(name)) await suite(small);
} finally {
  rmSync(folder, { recursive: true });
}
