/** Each effort's error, under Node, after a build: `tsx bench/error.ts DATA [options]`. See docs/benchmarks.md. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Effort, Evaluation, Model, Sample } from '../lib/ordinal';
import { deviation, mean, range } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { rung } from '../scripts/testing/node-library';
import { percent, spread, table } from './table';

/** With `--spare`, the last of a set's training subjects judge, so that settings can be chosen without val.zip. */
const SPARE_SHARE = 0.3;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: 'string', default: 'avocado,coffee,appa,websites' },
    efforts: { type: 'string', default: 'quick,standard' },
    rows: { type: 'string', default: '1000' },
    draws: { type: 'string', default: '1' },
    extra: { type: 'string' },
    spare: { type: 'boolean' },
    jobs: { type: 'string' },
  },
});
const [data] = positionals;
if (!data) throw new Error('Give the folder that holds the sets.');
const extraBackbone = options.extra ? await rung.importBackbone({ hub: options.extra }) : undefined;

function parted(samples: readonly Sample[]): [pool: Sample[], judges: Sample[]] {
  const training = samples.filter(({ split }) => split !== 'validation');
  if (!options.spare) return [training, samples.filter(({ split }) => split === 'validation')];
  const subjects = [...new Set(training.map(({ subject, name }) => subject ?? name))];
  const spare = new Set(subjects.slice(-Math.round(SPARE_SHARE * subjects.length)));
  const isSpare = ({ subject, name }: Sample): boolean => spare.has(subject ?? name);
  return [training.filter((sample) => !isSpare(sample)), training.filter(isSpare)];
}

/** Runs of rows that do not overlap, where the set has enough; else random draws. */
function drawn(pool: readonly Sample[], rows: number, draws: number): Sample[][] {
  return range(draws).map((draw) =>
    rows * draws <= pool.length || draws === 1
      ? pool.slice(draw * rows, (draw + 1) * rows)
      : shuffled(pool, seeded(draw)).slice(0, rows),
  );
}

interface Result {
  readonly mae: number;
  readonly reported: number;
  readonly pearson: number;
  readonly coverage: number;
  readonly width: number;
}

function pearson(one: readonly number[], other: readonly number[]): number {
  return (
    (mean(one.map((value, i) => value * other[i])) - mean(one) * mean(other)) / (deviation(one) * deviation(other))
  );
}

/** In the scale's own numbers where they are finer than its levels. */
function resultOf(model: Model, samples: readonly Sample[]): Result {
  const { report, details } = model;
  model.dispose();
  const fine = samples.some(({ value }) => value !== undefined && !Number.isInteger(value));
  const figuresOf = ({ figures, intervals, inUnit }: Evaluation): Pick<Result, 'mae' | 'coverage' | 'width'> =>
    fine && inUnit ? inUnit : { ...figures, ...intervals };
  const tested = samples.flatMap(({ value, level }, row) => {
    const found = details?.scores[row];
    return found?.tested ? [[found.estimate ?? found.score, value ?? level]] : [];
  });
  return {
    ...figuresOf(report.test as Evaluation),
    reported: figuresOf(report).mae,
    pearson: pearson(
      tested.map(([answer]) => answer),
      tested.map(([, truth]) => truth),
    ),
  };
}

const efforts = options.efforts.split(',') as Effort[];
const draws = Number(options.draws);
const shown = (values: readonly number[]): string => (draws > 1 ? spread(values) : values[0].toFixed(3));
const row = table(`MAE on ${options.spare ? 'spare training rows' : 'val.zip'}, over ${draws} draws`, [
  ...['set', 'pictures', 'model', 'MAE', 'over the first', 'reported MAE', "Pearson's r", 'coverage', 'width'],
]);
for (const set of options.sets.split(',')) {
  const { samples: all, scale } = await rung.readSamples(['train.zip', 'val.zip'].map((zip) => join(data, set, zip)));
  const [pool, judges] = parted(all);
  for (const rows of options.rows.split(',').map(Number)) {
    const results: Record<string, Result[]> = {};
    for (const [draw, training] of drawn(pool, rows, draws).entries()) {
      const samples = [...training, ...judges.map((sample) => ({ ...sample, split: 'test' as const }))];
      const keep = (name: string, model: Model): void => void (results[name] ??= []).push(resultOf(model, samples));
      const request = {
        samples,
        scale,
        // Draws that hold the whole set differ by their seeds.
        seed: rows < pool.length ? 0 : draw,
        jobs: options.jobs ? Number(options.jobs) : undefined,
        // The judges' features are found once, and the run with the extra backbone takes the other's fine-tuning.
        workspace: join('.cache', 'error', set),
      };
      for (const effort of efforts) keep(effort, await rung.train({ ...request, effort }));
      const effort = efforts.at(-1);
      if (extraBackbone) keep(`${effort}, DINOv2`, await rung.train({ ...request, effort, extraBackbone }));
    }
    for (const [name, own] of Object.entries(results)) {
      const of = (key: keyof Result, among = own): number[] => among.map((result) => result[key]);
      const over = mean(of('mae')) / mean(of('mae', results[efforts[0]]));
      row(
        ...[set, Math.min(rows, pool.length), name, shown(of('mae')), over.toFixed(3), shown(of('reported'))],
        ...[mean(of('pearson')).toFixed(3), percent(mean(of('coverage'))), mean(of('width')).toFixed(2)],
      );
    }
  }
}
