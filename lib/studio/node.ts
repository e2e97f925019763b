/** What the `rung` command takes from the studio: backups, their runs, and deliveries. It needs no browser. */
export { ownRating, ratedCopy } from './delivery/copies';
export { copyName, levelFolders, withMark } from './delivery/names';
export { directionOfBest, keepsRating, starsOfLevels, type BestEnd } from './delivery/stars';
export { aboutModel } from './project/about-model';
export { applyChange, contentsOf } from './project/changes';
export { setMetric } from './project/costs';
export { DINO } from './project/model-files';
export { planRun, runPlan } from './project/plan';
export { readinessOf } from './project/readiness';
export type { Contents, Project } from './project/records';
export { readBackup } from './store/backup-file';
export { isBackup } from './store/is-backup';
