/** Finding and grading objects, after a build: `tsx bench/objects.ts DATA [palm [EFFORT] | trays | speed | growth COUNT | yolo PYTHON]`. See docs/benchmarks.md. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { Box, Effort, Model, Sample, Scale } from '../lib/ordinal';
import { fractionsOf, matchBoxes, scaledBox } from '../lib/ordinal/math/boxes';
import { f1Of } from '../lib/ordinal/math/finding';
import { groupBy } from '../lib/ordinal/math/lists';
import { best, mean, quantile, range } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { rung } from '../scripts/testing/node-library';
import { percent, table } from './table';
import { pasteTray } from './trays';

const [data, part = 'palm', given] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds the sets.');

function picturesOf(samples: readonly Sample[]): Sample[][] {
  return [...groupBy(samples, ({ name }) => name).values()];
}

async function timed(samples: Sample[], scale: Scale, seed = 0, effort: Effort = 'quick'): Promise<[Model, number]> {
  const started = performance.now();
  const model = await rung.train({ samples, scale, effort, seed });
  return [model, (performance.now() - started) / 1000];
}

const COLUMNS = ['F1', 'shown F1', 'right level, found boxes', 'true boxes', 'coverage, found boxes', 'seconds'];

/** In the order of `COLUMNS`. */
async function measure([model, seconds]: [Model, number], test: readonly Sample[]): Promise<number[]> {
  const { finding, figures } = await rung.evaluateModel(model, test);
  const answers: { isRight: number; holds: number }[] = [];
  for await (const { picture, predictions } of rung.grade(
    model,
    picturesOf(test).map((own) => ({ ...own[0], own })),
  )) {
    const size = await sharp(await picture.image.arrayBuffer()).metadata();
    const found = predictions.map(({ box }) => fractionsOf(box as Box, size));
    matchBoxes(
      found,
      picture.own.map(({ region }) => region as Box),
    ).forEach((match, i) => {
      if (match < 0) return;
      const [{ level, interval }, truth] = [predictions[i], picture.own[match].level];
      answers.push({
        isRight: Number(level === truth),
        holds: Number(interval.low <= truth && truth <= interval.high),
      });
    });
  }
  model.dispose();
  const [right, coverage] = (['isRight', 'holds'] as const).map((key) => mean(answers.map((answer) => answer[key])));
  return [finding?.f1 ?? NaN, model.report.finding?.f1 ?? NaN, right, figures.accuracy, coverage, seconds];
}

function cells(runs: readonly number[][]): string[] {
  const [f1, shown, ...rest] = COLUMNS.map((_, i) => mean(runs.map((run) => run[i])));
  return [f1.toFixed(3), shown.toFixed(3), ...rest.slice(0, -1).map(percent), rest[rest.length - 1].toFixed(1)];
}

async function readPalm(): Promise<{ scale: Scale; pictures: Sample[][]; test: Sample[] }> {
  const { samples, scale } = await rung.readSamples([join(data, 'palm/train.zip')]);
  return {
    scale,
    pictures: picturesOf(samples),
    test: (await rung.readSamples([join(data, 'palm/val.zip')], { scale })).samples,
  };
}

async function benchPalm(): Promise<void> {
  const effort = (given ?? 'quick') as Effort;
  const { scale, pictures, test } = await readPalm();
  const row = table(`A ${effort} model of palm`, ['pictures', 'draws', ...COLUMNS]);
  for (const [size, draws] of [
    [20, effort === 'quick' ? 5 : 1],
    [100, 1],
    [pictures.length, 1],
  ]) {
    const runs = [];
    for (const seed of range(draws)) {
      const drawn = seed === 0 ? pictures : shuffled(pictures, seeded(seed));
      runs.push(await measure(await timed(drawn.slice(0, size).flat(), scale, seed, effort), test));
    }
    row(size, draws, ...cells(runs));
  }
}

async function benchTrays(): Promise<void> {
  const [learned, test] = await Promise.all(
    ['train', 'val'].map(async (split, seed) => {
      const { samples, scale } = await rung.readSamples([join(data, `avocado/${split}.zip`)]);
      const random = seeded(seed);
      const trays = [];
      for (const tray of range(20)) trays.push(...(await pasteTray(`${tray}.jpg`, samples, random)));
      return { trays, scale };
    }),
  );
  table(
    'A quick model of 20 trays',
    COLUMNS,
  )(...cells([await measure(await timed(learned.trays, learned.scale), test.trays)]));
}

async function cropOf({ image, region, ...sample }: Sample, row: number): Promise<Sample> {
  const picture = sharp(await image.arrayBuffer());
  const { x, y, width, height } = scaledBox(region as Box, await picture.metadata());
  const [left, top, across, down] = [x, y, width, height].map(Math.floor);
  const jpeg = await picture.extract({ left, top, width: across, height: down }).jpeg({ quality: 95 }).toBuffer();
  return { ...sample, name: `${row}.jpg`, image: new Blob([new Uint8Array(jpeg)]) };
}

/** The camera sways: each frame is the picture, moved by a few pixels. */
async function frameTime(model: Model, { image }: Sample): Promise<number> {
  const frames = await Promise.all(
    range(60).map(async (frame) => {
      const left = Math.round(8 + 8 * Math.sin(frame / 5));
      return sharp(await image.arrayBuffer())
        .resize(496, 480, { fit: 'fill' })
        .extract({ left, top: 0, width: 480, height: 480 })
        .jpeg()
        .toBuffer();
    }),
  );
  const tracker = model.track();
  const started = performance.now();
  for (const frame of frames) await tracker.next(frame);
  tracker.dispose();
  return (performance.now() - started) / frames.length;
}

async function benchSpeed(): Promise<void> {
  const { scale, pictures, test } = await readPalm();
  const boxes = pictures.slice(0, 100).flat();
  const [[finding, own], [plain, peer]] = [
    await timed(boxes, scale),
    await timed(await Promise.all(boxes.map(cropOf)), scale),
  ];
  const row = table('Beside a model of whole pictures', ['measure', 'objects', 'whole pictures', 'ratio']);
  row(
    'seconds to a quick model, from 100 pictures or their crops',
    own.toFixed(1),
    peer.toFixed(1),
    (own / peer).toFixed(2),
  );
  const times: number[][] = [];
  for (const [sample] of picturesOf(test)) {
    if (times.length < 3 && (await finding.predictObjects(sample.image)).length === 3)
      times.push([await frameTime(finding, sample), await frameTime(plain, sample)]);
  }
  const [objects, whole] = [0, 1].map((i) =>
    quantile(
      times.map((each) => each[i]),
      0.5,
    ),
  );
  row('ms a frame with three objects', objects.toFixed(1), whole.toFixed(1), (objects / whole).toFixed(2));
  for (const model of [finding, plain]) model.dispose();
}

/** Run it once for each count, since a process's peak never falls. Past 350 the pictures repeat, a little darker each time. */
async function benchGrowth(): Promise<void> {
  const { scale, pictures } = await readPalm();
  const samples = [];
  for (const row of range(Number(given ?? 100))) {
    const own = pictures[row % pictures.length];
    const jpeg = await sharp(await own[0].image.arrayBuffer())
      .linear(1 - 0.05 * Math.floor(row / pictures.length), 0)
      .jpeg()
      .toBuffer();
    const image = new Blob([new Uint8Array(jpeg)]);
    samples.push(...own.map((sample) => ({ ...sample, name: `${row}.jpg`, image })));
  }
  const [model, seconds] = await timed(samples, scale);
  model.dispose();
  table('A quick model', ['pictures', 'seconds', 'peak memory, MB'])(
    given ?? 100,
    seconds.toFixed(1),
    Math.round(process.resourceUsage().maxRSS / 1000),
  );
}

/** The peer gets the threshold that is best on the pictures that it is measured on. */
async function benchYolo(): Promise<void> {
  const { scale, pictures, test } = await readPalm();
  const [training, folder, result] = ['training.zip', 'pictures', 'result.json'].map((name) =>
    join('.cache/yolo', name),
  );
  mkdirSync(folder, { recursive: true });
  for (const { name, image } of test)
    writeFileSync(join(folder, basename(name)), new Uint8Array(await image.arrayBuffer()));
  const size = await sharp(await test[0].image.arrayBuffer()).metadata();
  const row = table('Rung and YOLO on the same pictures', [
    'pictures',
    'by',
    'F1',
    'right level, found boxes',
    'seconds',
  ]);
  for (const count of [20, 100]) {
    const samples = pictures.slice(0, count).flat();
    const [f1, , right, , , seconds] = await measure(await timed(samples, scale), test);
    row(count, 'Rung', f1.toFixed(3), percent(right), seconds.toFixed(0));
    writeFileSync(training, new Uint8Array(await (await rung.exportBoxes({ samples, scale }, 'yolo')).arrayBuffer()));
    execFileSync(given ?? 'python3', ['bench/yolo.py', training, folder, result], {
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
    const peer = JSON.parse(readFileSync(result, 'utf8')) as { seconds: number; boxes: Record<string, number[][]> };
    const above = (threshold: number): { found: Box[]; levels: number[]; own: Sample[]; truths: Box[] }[] =>
      picturesOf(test).map((own) => {
        const boxes = peer.boxes[basename(own[0].name)].filter(([, , , , confidence]) => confidence >= threshold);
        const found = boxes.map(([x, y, right, bottom]) =>
          fractionsOf({ x, y, width: right - x, height: bottom - y }, size),
        );
        return { found, own, levels: boxes.map((box) => box[5]), truths: own.map(({ region }) => region as Box) };
      });
    const kept = best(
      range(18).map((step) => above(0.05 * (step + 1))),
      (each) => -f1Of(each),
    );
    const areRight = kept.flatMap(({ found, truths, levels, own }) =>
      matchBoxes(found, truths).flatMap((match, i) => (match < 0 ? [] : Number(levels[i] === own[match].level))),
    );
    row(count, 'YOLO', f1Of(kept).toFixed(3), percent(mean(areRight)), peer.seconds.toFixed(0));
  }
}

const parts: Partial<Record<string, () => Promise<void>>> = {
  palm: benchPalm,
  trays: benchTrays,
  speed: benchSpeed,
  growth: benchGrowth,
  yolo: benchYolo,
};
const bench = parts[part];
if (!bench) throw new Error(`"${part}" is no part. Choose ${Object.keys(parts).join(', ')}.`);
await bench();
