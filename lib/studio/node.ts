/** What the `rung` command takes beside the public API: backups and deliveries. It needs no browser. */
export { hasOwnRating, ratedCopy } from './delivery/copies';
export { copyName, levelFolders, withMark } from './delivery/names';
export { starsOfLevels, type BestEnd } from './delivery/stars';
export { keepingCosts, setMetric } from './project/costs';
export type { Project } from './project/types';
export { planRun, trainOptionsOf } from './project/plan';
export { readinessOf } from './project/readiness';
export { readBackup } from './store/backup-file';
export { DINO } from './project/backbones';
