/** What the `rung` command takes beside the public API: backups, tables of grades, and files on disk. It needs no browser. */
export { DEEPEST_ZIP, SIDECAR_ENDING, TABLE_ENDING, ZIP_ENDING } from '../ordinal/dataset/open-files';
export { isLitter, partsOf } from '../ordinal/dataset/paths/path';
export { gradeCsvWriter, type GradeRow, type GradeWriter } from '../ordinal/files/csv';
export { unpackingAllowance, type Allowance } from '../ordinal/files/zip/entry';
export { zipEntries } from '../ordinal/files/zip/read';
export { openFile, openFiles } from '../ordinal/hosts/node/files';
export { setMetric } from './project/costs';
export { planRun, trainOptionsOf } from './project/plan';
export { readinessOf } from './project/readiness';
export { readBackup } from './store/backup-file';
