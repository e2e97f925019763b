/** The far side of `RemoteRanker`. */
import type { Embedding } from '../math/embedding';
import { pickToRate } from '../math/picking';
import { seeded } from '../math/random';
import { Ranker, type RowComparison } from '../math/ranking';

export interface RankerApi {
  scores(outcomes: readonly RowComparison[]): number[];
  spreads(outcomes: readonly RowComparison[]): number[];
  pickToRate(rated: readonly number[], waiting: readonly number[], seed: number): number;
}

export function rankerApi(embedding: Embedding): RankerApi {
  const ranker = new Ranker(embedding);
  return {
    scores: (outcomes) => ranker.fit(outcomes).scores(),
    spreads: (outcomes) => ranker.fit(outcomes).spreads(),
    pickToRate: (rated, waiting, seed) => pickToRate(embedding, rated, waiting, seeded(seed, rated.length)),
  };
}
