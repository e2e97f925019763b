/** An order of pictures, from comparisons of some of them. */
import type { Ranking, RankingOptions } from '../api';
import { DEFAULTS } from '../math/defaults';
import { refuse, RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import { nextPair } from '../math/pairs';
import { seeded } from '../math/random';
import type { RowComparison } from '../math/ranking';
import type { Comparison } from '../math/types';
import { grouped } from '../text/amounts';
import { embedPictures } from './embed';
import { rankingDisposed, RemoteRanker } from './ranker';

function rowsByName(pictures: RankingOptions['pictures']): Map<string, number> {
  if (!Array.isArray(pictures) || pictures.length < 2) refuse('A ranking needs a list of two or more "pictures".');
  if (pictures.length > LIMITS.samples) {
    const [count, limit] = [pictures.length, LIMITS.samples].map(grouped);
    throw new RungError('limit', `There are ${count} pictures, and the limit is ${limit}. Leave some out.`);
  }
  const rows = new Map<string, number>();
  for (const { name, image } of pictures) {
    if (!image) refuse(`${name} has no picture: its "image" must be a file.`);
    if (rows.has(name)) refuse(`Two pictures are named ${name}. Give each a name of its own.`);
    rows.set(name, rows.size);
  }
  return rows;
}

function outcomeOf({ higher, lower, tie }: Comparison, rows: ReadonlyMap<string, number>): RowComparison {
  const rowOf = (name: string): number =>
    rows.get(name) ?? refuse(`A comparison names ${name}, which is not among the pictures.`);
  const outcome = { higher: rowOf(higher), lower: rowOf(lower), tie: Boolean(tie) };
  return higher === lower ? refuse(`${higher} is compared with itself. Name two pictures.`) : outcome;
}

export async function createRanking(options: RankingOptions): Promise<Ranking> {
  const { pictures, comparisons = [], seed = DEFAULTS.seed, onProblem } = options;
  options.signal?.throwIfAborted();
  if (!Number.isFinite(seed)) refuse(`The seed is ${seed}. Choose a number.`);
  const rows = rowsByName(pictures);
  const names = [...rows.keys()];
  let outcomes = comparisons.map((comparison) => outcomeOf(comparison, rows));
  const { embedding, problems } = await embedPictures(pictures, options);
  for (const { code, ...problem } of problems) {
    if (!onProblem) throw new RungError(code, problem.message);
    onProblem(problem);
  }
  const random = seeded(seed);
  let ranker: RemoteRanker | undefined = new RemoteRanker(embedding);
  const open = (): RemoteRanker => {
    if (!ranker) throw rankingDisposed();
    return ranker;
  };
  return {
    async add(...more) {
      open();
      outcomes = outcomes.concat(more.map((comparison) => outcomeOf(comparison, rows)));
    },
    async scores() {
      const [scores, spreads] = await Promise.all([open().scores(outcomes), open().spreads(outcomes)]);
      return names.map((name, row) => ({ name, score: scores[row], spread: spreads[row] }));
    },
    async nextPair() {
      open();
      const [left, right] = nextPair(names.length, outcomes, random);
      return [names[left], names[right]];
    },
    dispose() {
      ranker?.dispose();
      ranker = undefined;
    },
  };
}
