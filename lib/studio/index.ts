/** All that the studio's views take from `lib/studio/`. None of it is in the SDK, whose entry is `lib/ordinal/index.ts`. */
import type * as Formats from '../ordinal/formats';
import type * as Delivery from './delivery';
import type * as ComparisonReader from './project/read-comparisons';
import type * as RunReport from './report';

export { embedPictures, RemoteRanker } from '../ordinal/embedding';
export type { PictureColumns } from '../ordinal/formats';
export * from './box-files';
export { levelFolders } from './delivery/names';
export * from './delivery/stars';
export * from './embeddings';
export type * from './progress';
export * from './project/about-model';
export * from './project/adapting';
export * from './project/bands';
export * from './project/boxes';
export * from './project/bring-labels';
export * from './project/changes';
export type { PairedItem } from './project/compare-runs';
export * from './project/comparisons';
export * from './project/costs';
export * from './project/cuts';
export * from './project/digests';
export * from './project/duplicates';
export * from './project/gallery';
export * from './project/label-table';
export * from './project/labels';
export * from './project/levels';
export * from './project/model-files';
export * from './project/next-step';
export * from './project/paths';
export * from './project/placement';
export * from './project/raters';
export * from './project/rating-queue';
export * from './project/ratings';
export * from './project/readiness';
export * from './project/ready-scales';
export type * from './project/records';
export * from './project/scored';
export * from './project/subjects';
export * from './project/suggestions';
export * from './project/test-set';
export * from './project/videos';
export * from './publish/snippets';
export * from './session/compare-runs';
export * from './session/importing';
export * from './session/model-files';
export * from './session/models';
export * from './session/projects';
export * from './session/runner';
export * from './session/session';
export * from './session/signals';
export * from './sorting/corrections';
export * from './sorting/grading';
export * from './sorting/order';
export { readFile, readFiles } from './store/files';
export * from './store/is-backup';
export { listSavedModels } from './store/runs';
export * from './worker/client';

export function loadFormats(): Promise<typeof Formats> {
  return import('../ordinal/formats');
}

export function loadDelivery(): Promise<typeof Delivery> {
  return import('./delivery');
}

export function loadComparisonReader(): Promise<typeof ComparisonReader> {
  return import('./project/read-comparisons');
}

export function loadReport(): Promise<typeof RunReport> {
  return import('./report');
}
