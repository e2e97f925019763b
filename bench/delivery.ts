/**
 * The memory of large deliveries: `tsx bench/delivery.ts [studio] [command]`, after `npm run build && npm run
 * build:package`. It needs Linux, unzip, exiftool and 10 GB of disk. See docs/benchmarks.md.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mean } from '../lib/ordinal/math/numbers';
import { repeated, writePhotos, writeSmall } from './grade/pictures';
import { time, twoCores } from './grade/timing';
import { forgetPeakMemory, peakMemory } from './memory';
import { waitForText, withStudio } from './studio-page';
import { table } from './table';

const RUNG = 'dist/cli.js';
const LARGE_ZIP = 4.6e9;
const LEVELS = ['0', '1', '2', '3'];
const STARS = [1, 2, 4, 5];
const MOST_UNFAMILIAR = 0.2;

const suites = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'rung-delivery-'));
const [model, sorted] = [join(folder, 'model.rung'), join(folder, 'sorted')];

/**
 * By exiftool, every picture in `sorted` has the stars of its level's folder inside it. The few unfamiliar ones have
 * none, which it prints as `-`. The folder is then removed.
 */
function checkStars(count: number): void {
  const options = ['-q', '-f', '-r', '-ext', 'jpg', '-p', '$Directory $XMP:Rating', sorted];
  const lines = execFileSync('exiftool', options, { encoding: 'utf8', maxBuffer: 1e9 }).trim().split('\n');
  const right = [...LEVELS.map((level, i) => `${level} ${STARS[i]}`), 'unfamiliar -'].map((line) => join(sorted, line));
  assert.equal(lines.filter((line) => right.includes(line)).length, count);
  assert.ok(lines.filter((line) => line.endsWith(' -')).length < MOST_UNFAMILIAR * count, 'Too few have stars.');
  rmSync(sorted, { recursive: true });
}

async function inStudio(sets: readonly Pictures[]): Promise<void> {
  const columns = ['pictures', 'zip, MB', 'seconds', 'browser before, MB', 'its peak, MB'];
  const row = table('A zip with stars, from the studio', columns);
  for (const { path, count } of sets) {
    await withStudio('out', async ({ page, url }) => {
      await page.goto(`${url}train/#sort`);
      await page.getByLabel('Open a model').setInputFiles(model);
      await page.getByTestId('model-line').waitFor();
      await page.getByRole('link', { name: 'Sort' }).click();
      await page.getByLabel('Grade a folder').setInputFiles(path);
      await waitForText(page, 'main', `Graded ${count.toLocaleString('en')} pictures`);
      await page.getByRole('button', { name: 'Deliver' }).click();
      await page.getByRole('checkbox', { name: 'Star ratings' }).check();
      await forgetPeakMemory(page);
      const [before, start] = [await peakMemory(page), performance.now()];
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Download zip' }).click();
      const zip = await (await download).path();
      const figures = [statSync(zip).size / 1e6, (performance.now() - start) / 1000, before.all];
      row(count, ...[...figures, (await peakMemory(page)).all].map(Math.round));
      execFileSync('unzip', ['-q', zip, '-d', sorted]);
      checkStars(count);
    });
  }
}

async function byCommand(sets: readonly Pictures[]): Promise<void> {
  const columns = ['pictures', 'grading alone, s', 'its peak, MB', 'with --sort-into and --xmp, s', 'its peak, MB'];
  const row = table('rung grade', columns);
  for (const { path, count } of sets) {
    const figures: number[] = [];
    for (const flags of [[], ['--sort-into', sorted, '--xmp']]) {
      const command = [process.execPath, RUNG, 'grade', model, path, '--format', 'jsonl', ...flags];
      const { seconds, megabytes } = await time([{ cores: twoCores(), command }], count);
      figures.push(seconds, megabytes);
    }
    row(count, ...figures.map(Math.round));
    checkStars(count);
  }
}

interface Pictures {
  path: string;
  count: number;
}

function picturesOf(files: readonly string[], count: number): Pictures {
  const path = join(folder, String(count));
  return { path, count: repeated(files, count, path).length };
}

try {
  const training = join(folder, 'training');
  const small = await writeSmall(training);
  const photos = await writePhotos(join(folder, 'photos'));
  // An unfamiliar picture gets no stars, so the model learns each photo a few times. They are as bright as its last level.
  repeated(photos, 4 * photos.length, join(training, LEVELS[LEVELS.length - 1]));
  const options = ['--effort', 'quick', '--input-size', '64', '-o', model];
  execFileSync(process.execPath, [RUNG, 'train', training, ...options], { stdio: 'pipe' });
  const sets = [1000, 10_000].map((count) => picturesOf(small, count));
  const many = Math.ceil(LARGE_ZIP / mean(photos.map((path) => statSync(path).size)));
  if (suites.length === 0 || suites.includes('studio')) await inStudio([...sets, picturesOf(photos, many)]);
  if (suites.length === 0 || suites.includes('command')) await byCommand(sets);
} finally {
  rmSync(folder, { recursive: true });
}
