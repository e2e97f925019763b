/** Settles which rows, of all the tables, are about which picture. */
import { distinct, groupBy, tiedForBest } from '../../math/lists';
import type { Problem } from '../../math/types';
import { quote, some } from '../../text/typed';
import { fileNameOf, type Location } from '../paths/path';
import type { Choice, Question, ReadSettings } from '../types';
import type { Entry } from './read-table';

/** A table may be that of a far larger set than the pictures at hand. */
const MOST_LISTED = 10_000;
/** With more doubtful names, or more pictures of one name, it is quicker to correct the table. */
const MOST_ASKED = 8;

function whichPicture({ table, row, reference }: Entry, paths: readonly string[]): Question {
  const choice = (label: string, path: string | null): Choice => ({
    label,
    settings: { namesakes: { [reference]: path } },
  });
  return {
    kind: 'namesakes',
    file: reference,
    message: `Row ${row} of ${table} names ${quote(reference)}, which could be any of ${some(paths, 3)}. Which is meant?`,
    choices: [choice('Leave the row out', null), ...paths.map((path) => choice(path, path))],
  };
}

/** Whether a row reaches into a zip or folder that has a table of its own, for a picture with the name of one that it lacks. */
function reachesOutside(entries: readonly Entry[], pictures: readonly Location[]): (entry: Entry) => boolean {
  const homeOf = ({ table }: Entry): string => table.slice(0, table.lastIndexOf('/') + 1);
  const pathOf = ({ match }: Entry): string => (match ? pictures[match.pictures[0]].path : '');
  const isAtHome = (entry: Entry): boolean => entry.match !== undefined && pathOf(entry).startsWith(homeOf(entry));
  const homes = new Set(entries.filter(isAtHome).map(homeOf));
  return (entry) => {
    if (isAtHome(entry) || !homes.has(homeOf(entry))) return false;
    const path = pathOf(entry);
    return [...path.matchAll(/\//g)].some(({ index }) => homes.has(path.slice(0, index + 1)));
  };
}

/**
 * The rows of each picture, in the order of their first rows. `refused` holds the lower-case names of the files that
 * are listed as problems already, whose rows are not listed again.
 */
export function matchRows<Row extends Entry>(
  entries: readonly Row[],
  pictures: readonly Location[],
  refused: ReadonlySet<string>,
  namesakes: ReadSettings['namesakes'] = {},
): { rows: Map<number, Row[]>; problems: Problem[]; questions: Question[] } {
  const problems: Problem[] = [];
  const questions = new Map<string, Question>();
  let unlisted = 0;
  const report = ({ table, row, reference }: Entry, cause: string): void => {
    if (problems.length >= MOST_LISTED) return void unlisted++;
    const message = `Row ${row} of ${table} ${reference ? `names ${quote(reference)}, ${cause}` : 'names no file.'}`;
    problems.push({ file: reference || table, message });
  };
  const reportMissing = (entry: Entry): void => {
    if (refused.size > 0 && refused.has(fileNameOf(entry.reference).toLowerCase())) return;
    report(entry, 'which is not among the pictures. Add the picture, or correct the row.');
  };

  const isOutside = reachesOutside(entries, pictures);
  const matched = entries.flatMap((entry): Row | [] => {
    const { match, reference } = entry;
    if (!match?.pictures.length || isOutside(entry)) return (reportMissing(entry), []);
    if (match.pictures.length === 1) return entry;
    const paths = match.pictures.slice(0, MOST_ASKED + 1).map((picture) => pictures[picture].path);
    if (Object.hasOwn(namesakes, reference)) {
      const meant = match.pictures.filter((picture) => pictures[picture].path === namesakes[reference]);
      if (meant.length > 0) return { ...entry, match: { ...match, pictures: meant } };
      if (namesakes[reference] === null) return [];
    }
    if (questions.size < MOST_ASKED && paths.length <= MOST_ASKED) questions.set(reference, whichPicture(entry, paths));
    else report(entry, `which could be any of ${some(paths, 3)}. Write its folder and its ending in the table.`);
    return [];
  });

  const rows = new Map<number, Row[]>();
  for (const [picture, claims] of groupBy(matched, ({ match }) => match?.pictures[0] ?? -1)) {
    const exact = new Set(tiedForBest(claims, ({ match }) => match?.rank ?? 0));
    // A looser reference from the same table is the same picture spelled another way, unless it names other folders.
    const tables = new Set([...exact].map(({ table }) => table));
    const fits = (entry: Row): boolean =>
      exact.has(entry) || (tables.has(entry.table) && !entry.match?.strayFolders && !/\.\w+$/.test(entry.reference));
    claims.filter((entry) => !fits(entry)).forEach(reportMissing);
    const kept = claims.filter(fits);
    const byTable = [...groupBy(kept, ({ table }) => table).values()];
    if (byTable.every((list) => distinct(list.map(({ match }) => match?.strayFolders)).length === 1))
      rows.set(picture, kept);
    else
      kept.forEach((entry) =>
        report(entry, 'but other rows have that name in other folders. Add the pictures with their folders.'),
      );
  }
  if (unlisted > 0) {
    const message = `${unlisted.toLocaleString('en')} more rows name no single picture, and are not listed.`;
    problems.push({ file: entries[0].table, message });
  }
  return { rows, problems, questions: [...questions.values()] };
}
