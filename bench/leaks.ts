/** Whether the figures stay honest on copies and on ranked labels, under Node, after a build: `tsx bench/leaks.ts DATA`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import sharp from 'sharp';
import type { Comparison, Model, Sample } from '../lib/ordinal';
import { mean, range } from '../lib/ordinal/math/numbers';
import { seeded, shuffled, type Random } from '../lib/ordinal/math/random';
import { rung } from '../scripts/testing/node-library';
import { percent, table } from './table';

const SETS = ['avocado', 'coffee', 'appa', 'websites'];
const PHOTOS = 100;
const DRAWS = 3;
const VOTES = 300;
const scale = { levels: [...'12345'].map((label) => ({ label })) };

const [data] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds the sets.');

async function trained<Input extends Blob | Uint8Array>(
  samples: Sample<Input>[],
  comparisons?: Comparison[],
): Promise<Model> {
  return rung.train({ samples, comparisons, scale, effort: 'quick' });
}

/** In one of the eight orientations, with up to a tenth more or less light, as a JPEG. */
async function copyOf(image: Blob, random: Random): Promise<Uint8Array> {
  const turned = await sharp(await image.arrayBuffer())
    .rotate(90 * Math.floor(4 * random()))
    .png()
    .toBuffer();
  return sharp(turned)
    .flop(random() < 0.5)
    .linear(0.9 + 0.2 * random(), 0)
    .jpeg({ quality: 75 })
    .toBuffer();
}

function groupCount({ details }: Model): number {
  return new Set(details?.scores.map((each, row) => each?.scene ?? -1 - row)).size;
}

async function benchCopies(): Promise<void> {
  const columns = ['set', 'groups found', 'error over a guess’s', 'groups among 300 distinct pictures'];
  const row = table(`${PHOTOS} photos with random labels, three copies of each, ${DRAWS} draws`, columns);
  for (const set of SETS) {
    const { samples } = await rung.readSamples([join(data, set, 'train.zip')]);
    const found: number[][] = [];
    for (const draw of range(DRAWS)) {
      const random = seeded(draw);
      const copies: Sample<Uint8Array>[] = [];
      for (const { image } of samples.slice(draw * PHOTOS, (draw + 1) * PHOTOS)) {
        const level = Math.floor(5 * random());
        for (let copy = 0; copy < 3; copy++)
          copies.push({ name: `${copies.length}.jpg`, level, image: await copyOf(image, random) });
      }
      const model = await trained(copies);
      found.push([groupCount(model), model.report.figures.mae / model.report.baseline.mae]);
      model.dispose();
    }
    const distinct = await trained(samples.slice(0, 300).map(({ name, image }, i) => ({ name, image, level: i % 5 })));
    const [groups, ratio] = [0, 1].map((column) => mean(found.map((each) => each[column])));
    row(set, groups.toFixed(0), ratio.toFixed(2), String(groupCount(distinct)));
    distinct.dispose();
  }
}

/** Ranks, cuts into five levels and trains, as the studio does. */
async function cutAndTrained(pictures: readonly Sample[], comparisons: Comparison[]): Promise<Model> {
  const ranking = await rung.createRanking({ pictures, comparisons });
  const scores = await ranking.scores();
  ranking.dispose();
  const order = range(pictures.length).sort((a, b) => scores[a].score - scores[b].score);
  const samples = order.map((at, place) => {
    const { name, image } = pictures[at];
    return { name, image, level: Math.floor((5 * place) / order.length), trainOnly: true };
  });
  return trained(samples, comparisons);
}

async function benchRanked(): Promise<void> {
  const { samples } = await rung.readSamples([join(data, 'websites', 'compared.zip')]);
  const text = readFileSync(join(data, 'websites', 'comparisons.csv'), 'utf8');
  const votes = Papa.parse<Record<string, string>>(text.trim(), { header: true }).data.map(
    ({ left, right, higher }) => ({
      higher,
      lower: higher === left ? right : left,
    }),
  );
  const columns = ['votes', 'error against the cut levels, over a guess’s', 'shown agreement', 'true agreement'];
  const row = table(`${VOTES} votes on 70 web pages; the other 30 give the truth; ten draws`, columns);
  for (const isReal of [true, false]) {
    const found: number[][] = [];
    for (const draw of range(10)) {
      const random = seeded(draw);
      const pictures = shuffled(samples, random);
      // With the pictures dealt out anew, the votes say nothing of their looks.
      const dealt = isReal ? pictures : shuffled(pictures, random).map(({ image }, i) => ({ ...pictures[i], image }));
      const among = (some: readonly Sample[]): Comparison[] =>
        votes.filter((vote) => [vote.higher, vote.lower].every((name) => some.some((each) => each.name === name)));
      const model = await cutAndTrained(
        dealt.slice(0, 70),
        shuffled(among(dealt.slice(0, 70)), random).slice(0, VOTES),
      );
      const scores = new Map<string, number>();
      for (const { name, image } of dealt.slice(70)) scores.set(name, (await model.predict(image)).score);
      const truth = mean(
        among(dealt.slice(70)).map(({ higher, lower }) => Number((scores.get(higher) ?? 0) > (scores.get(lower) ?? 0))),
      );
      const { figures, baseline, compared } = model.report;
      found.push([figures.mae / baseline.mae, compared?.agreement ?? NaN, truth]);
      model.dispose();
    }
    const [ratio, shown, truth] = range(3).map((column) => mean(found.map((each) => each[column])));
    row(isReal ? 'real' : 'on shuffled pictures', ratio.toFixed(2), percent(shown), percent(truth));
  }
}

await benchCopies();
await benchRanked();
