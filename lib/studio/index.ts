/** The studio's entry to the library: projects in IndexedDB. It is apart from index.ts to keep it out of the SDK. */
import type { BackboneRole } from './project/backbones';
import type * as CsvExport from '../ordinal/files/csv';
import type * as Delivery from './delivery';
import type * as ComparisonReader from './project/read-comparisons';
import type * as RunReport from './report';

export { ENCODINGS } from '../ordinal/dataset/tables/encoding';
export { refusesPicture } from '../ordinal/math/errors';
export { worstFirst } from '../ordinal/math/scored';
export { sum } from '../ordinal/math/numbers';
export * from './project/types';
export { seeded } from '../ordinal/math/random';
export * from './project/adapting';
export * from './project/arrivals';
export { groupIntoBands } from './project/bands';
export * from './sorting/given';
export * from './sorting/grading';
export * from './sorting/order';
export * from './looks';
export { nextPair } from '../ordinal/math/pairs';
export { levelFolders } from './delivery/names';
export { sidecarFinder } from './delivery/sidecars';
export { starsOfLevels } from './delivery/stars';
export * from './project/comparisons';
export * from './project/cuts';
export * from './project/raters';
export * from './project/rating-queue';
export * from './project/ratings';
export * from './project/ready-scales';
export * from './project/changes';
export * from './project/costs';
export { isDurable } from './store/database';
export * from './project/duplicates';
export { readFile, readFiles, readSmallFiles } from './store/files';
export * from './project/gallery';
export * from './project/label-table';
export * from './project/levels';
export * from './project/next-step';
export * from './project/paths';
export * from './store/pictures';
export * from './project/placement';
export * from './project/plan';
export * from './project/readiness';
export * from './project/runs';
export * from './project/scored-pictures';
export * from './project/suggestions';
export {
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
export * from './project/backbones';
export * from './project/subjects';
export * from './project/test-set';
export * from './project/videos';
export * from './publish/snippets';
export * from './worker/client';

export function loadCsvExport(): Promise<typeof CsvExport> {
  return import('../ordinal/files/csv');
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
  if (role === 'base') await (await import('../ordinal/files/backbone-file')).readBackboneFile(file, file.name);
  else await (await import('../ordinal/files/dinov2-file')).readDinoFile(file, file.name);
}

/** Call it once the run's model is stored. */
export async function dropCheckpoint(workspace: string): Promise<void> {
  await (await import('../ordinal/training/workspace')).dropCheckpoint(workspace);
}
