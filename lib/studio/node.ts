/** What the `rung` command takes beside the public API: backups, tables of grades, reports and files on disk. It needs no browser. */
export { DEEPEST_ZIP, SIDECAR_ENDING, TABLE_ENDING, ZIP_ENDING } from '../ordinal/dataset/open-files';
export { isLitter, partsOf } from '../ordinal/dataset/paths/path';
export { gradeCsvWriter, type GradeRow, type GradeWriter } from '../ordinal/files/csv';
export { REPORT_PICTURES, type ReportContents } from '../ordinal/report/contents';
export { writeReport } from '../ordinal/report/write-report';
export { unpackingAllowance, type Allowance } from '../ordinal/files/zip/entry';
export { zipEntries } from '../ordinal/files/zip/read';
export { openFile, openFiles } from '../ordinal/hosts/node/files';
export { thumbnailOf } from '../ordinal/hosts/node/thumbnail';
export { scoredSamples } from '../ordinal/inference/evaluate';
export { worstFirst } from '../ordinal/math/scored';
export { setMetric } from './project/costs';
export { planRun, trainOptionsOf } from './project/plan';
export { readinessOf } from './project/readiness';
export { readBackup } from './store/backup-file';
