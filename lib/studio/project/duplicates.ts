import { membersOf, pick } from '../../ordinal/basics';
import type { ProjectPicture } from './types';

export interface Duplicates {
  /** Pictures with the same bytes, two or more. */
  pictures: ProjectPicture[];
  /** They do not agree on the label. */
  conflict: boolean;
}

/** Conflicts come first. */
export function findDuplicates(pictures: readonly ProjectPicture[]): Duplicates[] {
  return membersOf(pictures.map(({ hash }) => hash))
    .filter((rows) => rows.length > 1)
    .map((rows) => pick(pictures, rows))
    .map((copies) => ({ pictures: copies, conflict: new Set(copies.flatMap(({ levelId }) => levelId ?? [])).size > 1 }))
    .sort((a, b) => Number(b.conflict) - Number(a.conflict));
}

/** The copies that can go without losing a label. Conflicts are left for the user to settle. */
export function spareCopies(duplicates: readonly Duplicates[]): ProjectPicture[] {
  return duplicates.flatMap(({ pictures, conflict }) => {
    const kept = pictures.find(({ levelId }) => levelId !== undefined) ?? pictures[0];
    return conflict ? [] : pictures.filter((picture) => picture !== kept);
  });
}
