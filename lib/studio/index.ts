/** All that the studio's views take from `lib/studio/`. None of it is in the SDK, whose entry is `lib/ordinal/index.ts`. */
import type { BackboneRole } from './project/backbones';
import type * as Formats from '../ordinal/formats';
import type * as Delivery from './delivery';
import type * as ComparisonReader from './project/read-comparisons';
import type * as RunReport from './report';

export { levelFolders } from './delivery/names';
export { directionOfBest, starsOfLevels, type BestEnd } from './delivery/stars';
export * from './embeddings';
export type { OnProgress } from './progress';
export * from './project/adapting';
export * from './project/arrivals';
export * from './project/backbones';
export { groupIntoBands } from './project/bands';
export * from './project/changes';
export * from './project/comparisons';
export * from './project/costs';
export * from './project/cuts';
export * from './project/duplicates';
export * from './project/gallery';
export * from './project/label-table';
export * from './project/levels';
export * from './project/next-step';
export * from './project/paths';
export * from './project/placement';
export * from './project/plan';
export * from './project/raters';
export * from './project/rating-queue';
export * from './project/ratings';
export * from './project/readiness';
export * from './project/ready-scales';
export * from './project/runs';
export * from './project/scored-pictures';
export * from './project/subjects';
export * from './project/suggestions';
export * from './project/test-set';
export * from './project/types';
export * from './project/videos';
export * from './publish/snippets';
export * from './sorting/given';
export * from './sorting/grading';
export * from './sorting/order';
export { isDurable } from './store/database';
export { readFile, readFiles, readSmallFiles } from './store/files';
export * from './store/model-files';
export * from './store/pictures';
export {
  blankProject,
  createProject,
  deleteProject,
  duplicateProject,
  listProjects,
  readProject,
  saveChange,
  type ProjectSummary,
  type StoredProject,
} from './store/projects';
export * from './store/runs';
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

/** Refuses a file that cannot serve in that role. */
export async function checkBackboneFile(role: BackboneRole, file: File): Promise<void> {
  const { readBackboneFile, readDinoFile } = await loadFormats();
  await (role === 'base' ? readBackboneFile : readDinoFile)(file, file.name);
}

export { dropCheckpoint } from '../ordinal/embedding';
