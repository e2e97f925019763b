/** What a project that has installed the package does with it under Node. A check throws if it fails. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Evaluation, Prediction } from '../lib/ordinal';
import { everyFormat } from '../lib/ordinal/images/decoders/testing/pictures';
import { counted } from '../lib/ordinal/wording';
import { SHADES, writeShades } from '../scripts/testing/shade-files';

/** A program that a worker keeps alive never ends, and this is how that shows. */
const PATIENCE_MS = 900_000;
const PHOTO = 'node_modules/@vladmandic/face-api/demo/sample3.jpg';
const NATIVE = 'onnxruntime-node@1.31.1';
const EXPORTS = { onnx: 'model.onnx', tfjs: 'model.json', site: 'index.html' };

/** It disposes of nothing, since a script must end by itself all the same. */
const SCRIPT = `
import { writeFile } from 'node:fs/promises';
import { loadModel, readSamples, train } from 'rung';

const { samples, scale } = await readSamples(['shades/'], { order: ${JSON.stringify(Object.keys(SHADES))} });
const trained = await train({ samples, scale, effort: 'quick', inputSize: 64 });
await writeFile('script.rung', new Uint8Array(await (await trained.save()).arrayBuffer()));
const model = await loadModel('script.rung');
for (const path of process.argv.slice(2)) console.log((await model.predict(path)).label);
`;

export function run(cwd: string, program: string, ...words: string[]): string {
  return execFileSync(program, words, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: PATIENCE_MS,
  }).trim();
}

export async function useUnderNode(project: string, tell: (command: string, answer: string) => void): Promise<void> {
  const folder = join(project, 'under-node');
  const rung = (...words: string[]): string => run(folder, join(project, 'node_modules/.bin/rung'), ...words);
  const grades = (...words: string[]): (Prediction & { file: string; problem?: string })[] =>
    rung('grade', ...words, '--format', 'jsonl')
      .split('\n')
      .map((line) => JSON.parse(line));
  await writeShades(join(folder, 'shades'), 8);
  const others = (await writeShades(join(folder, 'others'), 2, 100)).sort().map((path) => `others/${path}`);
  const truths = others.map((path) => path.split('/')[1]);

  const { version } = JSON.parse(readFileSync(join(project, 'node_modules/rung/package.json'), 'utf8'));
  assert.equal(rung('--version'), version);

  const order = Object.keys(SHADES).join();
  const report = rung('train', 'shades', '-o', 'shades.rung', '--order', order, '--input-size', '64');
  tell('rung train', /^Measured on .*$/m.exec(report)?.[0] ?? assert.fail(report));

  const labels = grades('shades.rung', 'others').map(({ label }) => label);
  assert.deepEqual(labels, truths);
  tell('rung grade', labels.join(' '));

  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts', NATIVE);
  const [own, native] = [[], ['--native']].map((flags) => grades('shades.rung', 'others', ...flags));
  const apart = Math.max(...own.map(({ score }, i) => Math.abs(score - native[i].score)));
  assert.ok(apart < 1e-3, `The native scores are ${apart} apart.`);
  tell('rung grade --native', `scores within ${apart.toExponential(0)}`);

  mkdirSync(join(folder, 'formats'));
  const formats = Object.entries(await everyFormat());
  for (const [name, bytes] of formats) writeFileSync(join(folder, 'formats', name), bytes);
  const problems = grades('shades.rung', 'formats').map(({ problem }) => problem ?? 'graded');
  assert.deepEqual(problems, new Array(formats.length).fill('graded'));
  tell('rung grade, on every format', counted(formats.length, 'file'));

  copyFileSync(PHOTO, join(folder, 'photo.jpg'));
  const ages = grades('age', 'photo.jpg', '--faces').map(({ estimate }) => Math.round(estimate?.value ?? NaN));
  assert.ok(ages.length === 3 && ages.every((age) => age > 15 && age < 50), `The ages are ${ages.join()}`);
  tell('rung grade age --faces', `${ages.join(', ')} years`);

  const { figures } = JSON.parse(rung('evaluate', 'shades.rung', 'others', '--json')) as Evaluation;
  assert.deepEqual([figures.count, figures.mae], [others.length, 0]);
  tell('rung evaluate', `an error of ${figures.mae} on ${figures.count} pictures`);

  for (const [format, entry] of Object.entries(EXPORTS)) {
    rung('export', 'shades.rung', '--format', format, '-o', 'export.zip');
    const names = Object.keys(unzipSync(readFileSync(join(folder, 'export.zip'))));
    assert.ok(names.includes(entry), `The ${format} export holds ${names.join()}`);
    tell(`rung export --format ${format}`, counted(names.length, 'file'));
  }

  writeFileSync(join(folder, 'script.mjs'), SCRIPT);
  const answers = run(folder, process.execPath, 'script.mjs', ...others).split('\n');
  assert.deepEqual(answers, truths);
  tell('a script that imports the library', answers.join(' '));
  rmSync(folder, { recursive: true });
}
