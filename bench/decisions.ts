/** Rules, lots and comparisons, after a build: `tsx bench/decisions.ts DATA [rules | lots | compare]`. See docs/benchmarks.md. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Effort, Model } from '../lib/ordinal';
import { groupBy } from '../lib/ordinal/math/lists';
import { mean, quantile, range, rank } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { levelOfRule, ruleFor, rulesFor } from '../lib/ordinal/math/rules';
import { levelOf } from '../lib/ordinal/math/scale';
import { valuesOf } from '../lib/ordinal/math/units';
import { compareModels, Lots, type Estimated, type Lot, type Paired } from '../lib/ordinal/wording';
import { rung } from '../scripts/testing/node-library';
import { percent, table } from './table';

const CACHE = '.cache/decisions';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: 'string', default: 'avocado,coffee,appa' },
    effort: { type: 'string', default: 'quick' },
    draws: { type: 'string', default: '20' },
    /** Each draw deals the subjects of both zips anew, so that no chance of one split is in every draw. */
    redealt: { type: 'boolean', default: false },
  },
});
const [data, part = 'rules'] = positionals;
if (!data) throw new Error('Give the folder that holds the sets.');
const sets = values.sets.split(',');

interface Draw extends Pick<Model, 'scale' | 'report' | 'validation'> {
  test: { score: number; level: number; value?: number; estimate?: number; subject?: string }[];
}

/** The pictures of val.zip are the run's test set, so that their features are found only once. */
async function drawOf(set: string, seed: number, count = 1000): Promise<Draw> {
  const path = join(CACHE, `${set}-${values.effort}-${count}-${seed}${values.redealt ? '-redealt' : ''}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as Draw;
  const { samples: own, scale } = await rung.readSamples([join(data, set, 'train.zip')]);
  const { samples: others } = await rung.readSamples([join(data, set, 'val.zip')], { scale });
  const subjects = [...groupBy([...own, ...others], (sample) => sample.subject ?? sample).values()];
  const dealt = shuffled(subjects, seeded(seed, 1));
  const cut = Math.round((dealt.length * others.length) / (own.length + others.length));
  const [samples, test] = values.redealt ? [dealt.slice(cut).flat(), dealt.slice(0, cut).flat()] : [own, others];
  const learned = shuffled(samples, seeded(seed)).slice(0, count);
  const model = await rung.train({
    samples: [...learned, ...test.map((sample) => ({ ...sample, split: 'test' as const }))],
    ...{ scale, seed, effort: values.effort as Effort, workspace: join(CACHE, set) },
  });
  model.dispose();
  const { report, validation, details } = model;
  const answered = test.flatMap(({ level, value, subject }, row) => {
    const answer = details?.scores[learned.length + row];
    return answer ? { score: answer.score, estimate: answer.estimate, level, value, subject } : [];
  });
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(path, JSON.stringify({ scale, report, validation, test: answered }));
  return drawOf(set, seed, count);
}

async function drawsOf(set: string, count?: number, many = Number(values.draws)): Promise<Draw[]> {
  const draws = [];
  for (const seed of range(many)) draws.push(await drawOf(set, seed, count));
  return draws;
}

/** The levels from which a rule flags. */
const FLAGGED: Record<string, string[]> = {
  avocado: ['3', '4', '5'],
  coffee: ['1', '2', '3'],
  appa: ['18', '40', '60'],
};

async function benchRules(): Promise<void> {
  const columns = [
    'set',
    'at least',
    'promise',
    'draws',
    'missed',
    'its standard error',
    'false alarms',
    'in hindsight',
  ];
  const row = table('Rules', columns);
  for (const set of sets) {
    const draws = await drawsOf(set);
    for (const atLeast of FLAGGED[set]) {
      for (const maxMiss of [0.05, 0.1]) {
        const level = levelOfRule(draws[0].scale, { atLeast });
        const results = draws.flatMap((draw) => {
          const [wanted, others] = [true, false].map((is) =>
            draw.test.filter((each) => each.level >= level === is).map(({ score }) => score),
          );
          const flagged = (scores: number[], cut: number): number => mean(scores.map((score) => Number(score >= cut)));
          if (rulesFor(draw, { atLeast })[0].maxMiss > maxMiss) return [];
          const { cut } = ruleFor(draw, { atLeast, maxMiss });
          const error = Math.sqrt((maxMiss * (1 - maxMiss)) / wanted.length);
          return [[1 - flagged(wanted, cut), error, flagged(others, cut), flagged(others, quantile(wanted, maxMiss))]];
        });
        row(
          set,
          atLeast,
          percent(maxMiss),
          results.length,
          ...range(4).map((i) => percent(mean(results.map((each) => each[i])))),
        );
      }
    }
  }
}

/** A long scale is mixed, and also measured, in these bands. */
const BAND_STARTS = [18, 28, 38, 52];

async function benchLots(): Promise<void> {
  const row = table('Lots of 100', [
    'set',
    'shares of',
    'error',
    'by counting',
    'ratio',
    'coverage',
    'the mean’s error over counting’s',
    'its coverage',
  ]);
  for (const set of sets) {
    const draws = await drawsOf(set);
    const { levels } = draws[0].scale;
    const single = levels.map((_, from) => ({ from, to: from }));
    const starts = [0, ...BAND_STARTS.map((start) => levels.findIndex(({ value = 0 }) => value >= start))];
    const bands =
      levels.length > 10 ? starts.map((from, i) => ({ from, to: (starts[i + 1] ?? levels.length) - 1 })) : single;
    for (const runs of new Set([single, bands])) {
      const results = { shares: [] as number[][], means: [] as number[][] };
      const outcome = ({ value, low, high }: Estimated, truth: number, counted: number): number[] => [
        ...[value, counted].map((each) => Math.abs(each - truth)),
        Number(low - 1e-9 <= truth && truth <= high + 1e-9),
      ];
      draws.forEach((draw, seed) => {
        const [lots, random] = [new Lots(draw), seeded(seed, 29)];
        const pools = bands.map(({ from, to }) => draw.test.filter(({ level }) => level >= from && level <= to));
        for (const lot of range(10).map(String)) {
          // Half of the mixes are uniform on the simplex, and half are more skewed.
          let total = 0;
          const below = pools.map(() => (total += (-Math.log(1 - random())) ** (1 + (Number(lot) % 2))));
          const members = range(100)
            .map(() => pools[rank(below, total * random())])
            .map((pool) => pool[Math.floor(pool.length * random())]);
          for (const { score } of members) lots.add([lot], { file: '', score, novelty: 0 });
          const summary = lots.summaryOf([lot], runs) as Required<Lot>;
          const both = (of: (level: number) => number): [number, number] => [
            mean(members.map(({ level }) => of(level))),
            mean(members.map(({ score }) => of(levelOf(score, levels.length)))),
          ];
          results.means.push(outcome(summary.mean, ...both((level) => levels[level].value ?? NaN)));
          runs.forEach(({ from, to }, i) =>
            results.shares.push(outcome(summary.shares[i], ...both((level) => Number(level >= from && level <= to)))),
          );
        }
      });
      const [[own, counted, coverage], means] = Object.values(results).map((all) =>
        range(3).map((i) => mean(all.map((each) => each[i]))),
      );
      row(
        set,
        `${runs.length} ${runs === single ? 'levels' : 'bands'}`,
        percent(own),
        percent(counted),
        (own / counted).toFixed(2),
        percent(coverage),
        (means[0] / means[1]).toFixed(2),
        percent(means[2]),
      );
    }
  }
}

function verdictOn(old: Draw, now: Draw): string {
  const answered = ({ scale, test }: Draw, row: number): Paired['old'] => ({
    ...test[row],
    answer: levelOf(test[row].score, scale.levels.length),
  });
  const numbers = valuesOf(now.scale, now.test);
  const pairs = now.test.map(({ level, subject }, row) => ({
    truth: level,
    value: numbers[row],
    subject,
    old: answered(old, row),
    new: answered(now, row),
  }));
  return compareModels(pairs, { old: old.scale, new: now.scale }).verdict;
}

async function benchCompare(): Promise<void> {
  const row = table('Verdicts', ['set', 'old and new', 'better', 'worse', 'unclear']);
  for (const set of sets) {
    const draws = await drawsOf(set);
    const few = await drawsOf(set, 100, draws.length / 2);
    for (const [name, olds] of Object.entries({
      'two seeds and draws': draws.slice(few.length),
      '100 and 1,000 pictures': few,
    })) {
      const verdicts = olds.map((old, i) => verdictOn(old, draws[i]));
      row(
        set,
        name,
        ...['better', 'worse', 'unclear'].map((verdict) => verdicts.filter((each) => each === verdict).length),
      );
    }
  }
}

const parts: Partial<Record<string, () => Promise<void>>> = {
  rules: benchRules,
  lots: benchLots,
  compare: benchCompare,
};
const bench = parts[part];
if (!bench) throw new Error(`"${part}" is no part. Choose ${Object.keys(parts).join(', ')}.`);
await bench();
