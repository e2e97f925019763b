/** `createRanking` under Node, after a build: `tsx bench/ranking.ts DATA [votes] [scale]`. See docs/benchmarks.md. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import type { Comparison } from '../lib/ordinal';
import { deviation, mean, range, sigmoid } from '../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { rung } from '../scripts/testing/node-library';
import { spread, table } from './table';

const DRAWS = 10;
const VOTES = [100, 200, 400];
/** The deviations of the peer's prior. It is given the best of them, which is in its favour. */
const PRIORS = [0.5, 1, 2, 4];
const SIZES = [2000, 10_000, 20_000];

const [data, ...suites] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds websites/ and fairface/.');

/** Plain Bradley–Terry with a normal prior, by a Newton step on one score at a time. */
function bradleyTerry(names: readonly string[], votes: readonly Comparison[], prior: number): number[] {
  const scores = new Map(names.map((name) => [name, 0]));
  const scoreOf = (name: string): number => scores.get(name) ?? NaN;
  const own = names.map((name) => votes.filter(({ higher, lower }) => higher === name || lower === name));
  for (let sweep = 0; sweep < 300; sweep++) {
    names.forEach((name, row) => {
      let slope = -scoreOf(name) / prior ** 2;
      for (const { higher, lower } of own[row])
        slope += (higher === name ? 1 : -1) * sigmoid(scoreOf(lower) - scoreOf(higher));
      scores.set(name, scoreOf(name) + slope / (prior ** -2 + own[row].length / 4));
    });
  }
  return names.map(scoreOf);
}

/** Ties share their mean rank. */
function spearman(one: readonly number[], other: readonly number[]): number {
  const [a, b] = [one, other].map((values) =>
    values.map((value) => mean(values.map((each) => Math.sign(value - each)))),
  );
  return mean(a.map((rank, i) => rank * b[i])) / (deviation(a) * deviation(b));
}

async function benchVotes(): Promise<void> {
  const { samples: pictures } = await rung.readSamples([join(data, 'websites', 'compared.zip')]);
  const names = pictures.map(({ name }) => name);
  const text = readFileSync(join(data, 'websites', 'comparisons.csv'), 'utf8');
  const rows = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
  const votes = rows.map(({ left, right, higher, rater }) => ({
    higher,
    lower: higher === left ? right : left,
    rater,
  }));
  const found = VOTES.map(() => ({ ours: [] as number[], plain: [1, 2].map(() => PRIORS.map((): number[] => [])) }));
  for (const draw of range(DRAWS)) {
    const random = seeded(draw);
    const raters = shuffled([...new Set(votes.map(({ rater }) => rater))], random);
    const half = new Set(raters.slice(0, raters.length / 2));
    const asked = shuffled(
      votes.filter(({ rater }) => half.has(rater)),
      random,
    );
    const truth = bradleyTerry(
      names,
      votes.filter(({ rater }) => !half.has(rater)),
      4,
    );
    const ranking = await rung.createRanking({ pictures });
    for (const [i, count] of VOTES.entries()) {
      await ranking.add(...asked.slice(VOTES[i - 1] ?? 0, count));
      found[i].ours.push(
        spearman(
          (await ranking.scores()).map(({ score }) => score),
          truth,
        ),
      );
      for (const times of [1, 2])
        PRIORS.forEach((prior, p) =>
          found[i].plain[times - 1][p].push(spearman(bradleyTerry(names, asked.slice(0, times * count), prior), truth)),
        );
    }
    ranking.dispose();
  }
  const row = table(`Spearman’s ρ against the other raters, over ${DRAWS} draws`, [
    'votes',
    'Rung',
    'plain Bradley–Terry',
    'from twice the votes',
  ]);
  found.forEach(({ ours, plain }, i) =>
    row(VOTES[i], spread(ours), ...plain.map((byPrior) => spread(byPrior.sort((a, b) => mean(b) - mean(a))[0]))),
  );
}

function benchScale(): void {
  const folder = mkdtempSync(join(tmpdir(), 'rung-ranking-'));
  try {
    for (let [part, count] = [0, 0]; count < Math.max(...SIZES); part++) {
      const entries = Object.entries(unzipSync(readFileSync(join(data, 'fairface', `train-${part}.zip`))));
      for (const [name, bytes] of entries)
        if (name.endsWith('.webp')) writeFileSync(join(folder, `${count++}.webp`), bytes);
    }
    const row = table('With 1,000 comparisons', [
      'pictures',
      'createRanking, s',
      'slowest nextPair and add, ms',
      'scores, ms',
      'peak MB',
    ]);
    for (const size of SIZES)
      row(
        size,
        ...execFileSync(process.execPath, ['--import', 'tsx', 'bench/ranking-size.ts', folder, String(size)], {
          encoding: 'utf8',
        })
          .trim()
          .split(','),
      );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (suites.length === 0 || suites.includes('votes')) await benchVotes();
if (suites.length === 0 || suites.includes('scale')) benchScale();
