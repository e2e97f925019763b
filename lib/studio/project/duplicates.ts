import { membersOf, pick } from '../../ordinal/basics';
import type { LabelledItem } from './labels';
import { sourceOf } from './boxes';

export interface Duplicates {
  /** Pictures with the same bytes, two or more. */
  pictures: LabelledItem[];
  /** They do not agree on the label. */
  conflict: boolean;
}

/** Conflicts come first. */
export function findDuplicates(pictures: readonly LabelledItem[]): Duplicates[] {
  return membersOf(pictures.map(sourceOf))
    .filter((rows) => rows.length > 1)
    .map((rows) => pick(pictures, rows))
    .map((copies) => ({
      pictures: copies,
      conflict: new Set(copies.flatMap(({ label }) => label?.level ?? [])).size > 1,
    }))
    .sort((a, b) => Number(b.conflict) - Number(a.conflict));
}

/** The copies that can go without losing a label. Conflicts are left for the user to settle. */
export function spareCopies(duplicates: readonly Duplicates[]): LabelledItem[] {
  return duplicates.flatMap(({ pictures, conflict }) => {
    const kept = pictures.find(({ label }) => label) ?? pictures[0];
    return conflict ? [] : pictures.filter((picture) => picture !== kept);
  });
}
