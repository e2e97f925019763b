/** The entry to the readers and writers of files. They are large, so a page loads what imports this only when it needs it. */
export { DEEPEST_ZIP, SIDECAR_ENDING, TABLE_ENDING, ZIP_ENDING } from './dataset/open-files';
export { comparisonColumns } from './dataset/tables/headings';
export { filled } from './dataset/tables/layout';
export { openSheets } from './dataset/tables/open-sheets';
export { PictureIndex } from './dataset/tables/picture-index';
export { readBackboneFile } from './files/backbone-file';
export * from './files/csv';
export { readDinoFile } from './files/dinov2-file';
export { sha256 } from './files/hash';
export { effortSchema, evaluationSchema, manifestSchema, metricSchema } from './files/manifest';
export { unpackingAllowance, type Allowance, type ZipEntry } from './files/zip/entry';
export { listZip, zipEntries } from './files/zip/read';
export { salvageZip } from './files/zip/salvage';
export { zipOf, type LargeEntry } from './files/zip/write-large';
export { readRating } from './images/metadata';
export * from './images/xmp';
export { REPORT_PICTURES, writeReport, type ReportContents } from './report/write-report';
