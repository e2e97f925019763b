/** How faces are found in crowds, turned and repeated, under Node, after a build: `tsx bench/crowds.ts DATA [zip]`. */
import { join } from 'node:path';
import sharp from 'sharp';
import type { Box, FacePrediction } from '../lib/ordinal';
import { mean, range } from '../lib/ordinal/math/numbers';
import { crowd } from '../scripts/testing/crowds';
import { rung } from '../scripts/testing/node-library';
import { table } from './table';

const [data, zip = 'val.zip', drawCount = '5'] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds the sets.');
const draws = range(Number(drawCount));
const { samples } = await rung.readSamples([join(data, 'fairface', zip)]);
const model = await rung.loadModel('age');
const portraits = await Promise.all(
  samples.slice(0, 60 * draws.length).map(async ({ image }) => new Uint8Array(await image.arrayBuffer())),
);

async function look(picture: Uint8Array): Promise<{ found: FacePrediction[]; unclear: Box[]; ms: number }> {
  let unclear: Box[] = [];
  const start = performance.now();
  const found = await model.predictFaces(picture, { onUnclear: (boxes) => (unclear = boxes) });
  return { found, unclear, ms: performance.now() - start };
}

const ageOf = (face?: FacePrediction): number => face?.estimate?.value ?? NaN;

const crowds = table(`Crowds of FairFace's ${zip}, the mean of ${draws.length} draws`, [
  'people',
  'portrait, px',
  'picture, px',
  'read',
  'marked as unclear',
  'missed',
  'ms',
]);
for (const [people, columns, side, cell] of [
  [5, 5, 200, 300],
  [30, 6, 200, 220],
  [30, 6, 200, 500],
  [50, 10, 80, 120],
  [50, 10, 80, 300],
]) {
  const results: number[][] = [];
  for (const draw of draws) {
    const { found, unclear, ms } = await look(
      await crowd(portraits.slice(60 * draw).slice(0, people), columns, side, cell),
    );
    const cellOf = ({ x, y, width, height }: Box): string =>
      [x + width / 2, y + height / 2].map((at) => Math.floor(at / cell)).join();
    const read = new Set(found.map(({ box }) => cellOf(box)));
    const seen = new Set([...read, ...unclear.map(cellOf)]);
    results.push([read.size, seen.size - read.size, people - seen.size, ms]);
  }
  const means = range(4).map((column) => mean(results.map((row) => row[column])).toFixed(column < 3 ? 1 : 0));
  crowds(people, side, `${columns * cell} × ${(people / columns) * cell}`, ...means);
}

const turns = table('Portraits turned with no EXIF, beside the same upright', [
  'degrees',
  'within 3 years',
  'further, flagged or not found',
  'further, unflagged',
  'ms',
]);
const singles = await Promise.all(portraits.slice(0, 12 * draws.length).map((face) => crowd([face], 1, 300, 480)));
const upright: number[] = [];
for (const degrees of [0, 90, 180, 270]) {
  const counts = [0, 0, 0, 0];
  for (const [i, single] of singles.entries()) {
    const { found, ms } = await look(await sharp(single).rotate(degrees).png().toBuffer());
    upright[i] ??= ageOf(found[0]);
    counts[Math.abs(ageOf(found[0]) - upright[i]) <= 3 ? 0 : !found[0] || found[0].novelty > 1 ? 1 : 2]++;
    counts[3] += ms / singles.length;
  }
  turns(degrees, ...counts.map(Math.round));
}

const spans = [];
for (const face of portraits.slice(0, 6 * draws.length)) {
  const ages = (await look(await crowd(new Array(8).fill(face), 4, 260, 331))).found.map(ageOf);
  if (ages.length > 0) spans.push(Math.max(...ages) - Math.min(...ages));
}
table('Eight copies of a face in one picture', [
  'faces',
  'whose copies agree within 3 years',
  'mean span, years',
  'widest',
])(...[spans.length, spans.filter((span) => span <= 3).length, mean(spans).toFixed(1), Math.max(...spans).toFixed(1)]);
model.dispose();
