/** The entry to the table of grades, for a predictor, which loads it only when one is saved. */
export { gradeCsvWriter, type GradeRow } from './report/tables';
