/** An order of pictures, from comparisons of some of them. */
import type { Remote } from 'comlink';
import type { Ranking, RankingOptions } from '../api';
import { DEFAULTS } from '../math/defaults';
import type { Embedding } from '../math/embedding';
import { refuse, RungError } from '../math/errors';
import { checkCount, checkSeed, LIMITS } from '../math/limits';
import { nextPair } from '../math/pairs';
import { seeded } from '../math/random';
import type { RowComparison } from '../math/ranking';
import type { Comparison } from '../math/types';
import { DeviceBridge, recovering } from './device';
import { embedPictures } from './embed';
import type { Api } from './worker';

/** The embedding of a set of pictures, held by a worker that ranks them and picks among them. Pictures are rows. */
export class RemoteRanker {
  private worker?: { bridge: DeviceBridge; ready: Promise<void> };
  private readonly ending = new AbortController();

  constructor(private readonly embedding: Embedding) {}

  /** A worker that has failed is replaced. */
  private call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const attempt = async (): Promise<T> => {
      if (!this.worker || this.worker.bridge.closed) {
        const bridge = new DeviceBridge('wasm');
        this.worker = { bridge, ready: bridge.call((api) => api.holdEmbedding(this.embedding)) };
      }
      const { bridge, ready } = this.worker;
      await ready;
      return bridge.call(work);
    };
    return recovering('wasm', attempt, this.ending.signal);
  }

  scores(outcomes: readonly RowComparison[]): Promise<number[]> {
    return this.call((api) => api.scores(outcomes));
  }

  spreads(outcomes: readonly RowComparison[]): Promise<number[]> {
    return this.call((api) => api.spreads(outcomes));
  }

  pickToRate(rated: readonly number[], waiting: readonly number[], seed: number): Promise<number> {
    return this.call((api) => api.pickToRate(rated, waiting, seed));
  }

  dispose(): void {
    this.ending.abort(rankingDisposed());
    this.worker?.bridge.close(rankingDisposed());
  }
}

function rankingDisposed(): RungError {
  return new RungError('bad-input', 'This ranking has been disposed of. Create it again.');
}

function rowsByName(pictures: RankingOptions['pictures']): Map<string, number> {
  if (!Array.isArray(pictures) || pictures.length < 2) refuse('A ranking needs a list of two or more "pictures".');
  checkCount(pictures.length, LIMITS.samples, 'pictures');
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
  checkSeed(seed);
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
