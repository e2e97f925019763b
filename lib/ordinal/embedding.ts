/** The entry to work that the public API does not offer by itself: embeddings, a ranker on them, and a worker's bridge. */
export { cores } from '#host';
export { isDeep } from './images/headers/deep';
export { evaluatePredictions, scoredSamples } from './inference/evaluate';
export type { Embeddings } from './training/embed';
export { Bridge } from './workers/bridge';
export { embedPictures } from './workers/embed';
export { RemoteRanker } from './workers/ranking';

/** Call it once the run's model is stored. */
export async function dropCheckpoint(workspace: string): Promise<void> {
  await (await import('./training/workspace')).dropCheckpoint(workspace);
}
