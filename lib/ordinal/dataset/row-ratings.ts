import { distinct } from '../math/lists';
import { fileNameOf, withoutEnding } from './paths/path';
import type { SampleDetails } from './types';

export interface Rating {
  label: string;
  /** It starts a sentence: "Row 3 of labels.csv". */
  where: string;
  /** Who gave it, where a column or a heading says so. */
  rater?: string;
  /** The table that holds it. */
  table?: string;
  /** How many people gave this label. */
  votes?: number;
  /** The exact number behind the label. */
  value?: number;
  /** What was there in place of a label. */
  fault?: string;
}

/** The labels that one picture has, from rows, from its path or from its stars. */
export interface Rated extends SampleDetails {
  picture: number;
  ratings: Rating[];
}

/** A rating with no name is its table's, if each comes from another. Otherwise it is named by its place. */
export function raterNames(ratings: readonly Rating[]): string[] {
  const tables = distinct(ratings.map(({ table = '' }) => table)).map((table) => withoutEnding(fileNameOf(table)));
  const byTable = new Set(tables).size === ratings.length;
  return ratings.map(({ rater }, i) => rater ?? (byTable ? tables[i] : `rating ${i + 1}`));
}
