/** The one way for labels from a table, a folder or a sidecar into a project. Its preview is its dry run. */
import type { ReadResult, SampleDetails } from '../../ordinal';
import {
  overlapOf,
  addTo,
  combine,
  groupBy,
  namesRaters,
  type Place,
  type Sample,
  type Scale,
} from '../../ordinal/basics';
import { joinChanges, type Change, type ItemFields } from './changes';
import { raterName, raterNamed } from './label-table';
import { isOwnLabel, isPicked, itemsOf, labellerOf, labelText, placerOf, UNNAMED, type LabelledItem } from './labels';
import { placeScale } from './placement';
import { ratersOf } from './raters';
import { ratedBy, withVote } from './ratings';
import type { Contents, Item, Picture, Rating } from './records';
import { sourceOf } from './boxes';

/** A box that overlaps one of the project's by this is that one. */
const SAME_BOX = 0.7;

/** What the files say of one picture or box. Levels are on the files' own scale. */
export interface Statement
  extends Picture, Partial<Pick<Sample, 'level' | 'value' | 'ratings' | 'region'>>, SampleDetails {
  /** The item that it is about. Without it, that is the one with the same bytes. */
  id?: number;
  /** Its row says that it has no label. */
  cleared?: boolean;
  picked?: boolean;
  /** The files give a box for every object on it. */
  complete?: boolean;
  /** This import has added its item. */
  isNew?: boolean;
}

export interface Statements<Row = Statement> extends Pick<ReadResult, 'scale' | 'orderIsGuess'> {
  rows: readonly Row[];
  /** The tables have these columns, so an empty cell in one says that the picture has none. */
  stated?: readonly ('subject' | 'split')[];
}

/** What to do where the files differ from the project. */
export interface Handling {
  /** Otherwise a picture that would lose or change something stays as it is. */
  overwrite: boolean;
  /** An empty cell takes nothing away. */
  skipEmpty?: boolean;
  /** The labels with no name are this rater's, and stand beside those of the project. */
  rater?: string;
}

/** An item that the files describe otherwise, in the user's words. */
export interface Difference {
  item: LabelledItem;
  kind: 'changed' | 'cleared' | 'other';
  from: string;
  to: string;
  /** An empty cell takes something away. */
  empties: boolean;
  /** A label with no name would take the place of a person's, and might instead be another rater's. */
  replacesUnnamed: boolean;
}

export interface Brought {
  change: Change;
  differences: Difference[];
  /** How many items get their first label. */
  labelled: number;
  /** How many others only gain something: a subject, a number, a rating or a column. */
  filled: number;
  newLabels: string[];
}

/** A label with no number of its own agrees with any number in its level. */
function agree(one: Place | undefined, other: Place | undefined): boolean {
  return one?.level === other?.level && (one?.value ?? other?.value) === (other?.value ?? one?.value);
}

/** Whether `said` tells nothing that `known` does not. */
function isKnown(known: Place | undefined, said: Place | undefined): boolean {
  return known?.level === said?.level && known?.value === (said?.value ?? known?.value);
}

function differenceOf(
  scale: Scale,
  before: LabelledItem,
  after: LabelledItem,
): Omit<Difference, 'item' | 'replacesUnnamed'> | undefined {
  const isRelabelled = before.label !== undefined && !agree(before.label, after.label);
  const voteOf = (item: LabelledItem, name: string): Place | undefined =>
    item.votes.find(({ rater }) => rater === name);
  const raters = before.votes.flatMap(({ rater, ...vote }) => (agree(vote, voteOf(after, rater)) ? [] : rater));
  const hasOtherSubject = before.subject !== undefined && before.subject !== after.subject;
  const hasOtherSplit = before.label !== undefined && (before.split ?? 'train') !== (after.split ?? 'train');
  if (!isRelabelled && raters.length === 0 && !hasOtherSubject && !hasOtherSplit) return undefined;
  const text = (place: Place | undefined): string => (place ? labelText(scale, place) : 'No label');
  const describe = (item: LabelledItem): string =>
    [
      text(item.label),
      ...raters.map((rater) => before.votes.length > 1 && `${raterName(rater)}: ${text(voteOf(item, rater))}`),
      hasOtherSubject && (item.subject ? `subject ${item.subject}` : 'no subject'),
      hasOtherSplit && `${item.split ?? 'train'} set`,
    ]
      .filter(Boolean)
      .join(', ');
  const kind = !isRelabelled ? 'other' : after.label ? 'changed' : 'cleared';
  const empties = kind === 'cleared' || (hasOtherSubject && !after.subject) || (hasOtherSplit && !after.split);
  return { kind, empties, from: describe(before), to: describe(after) };
}

export function bringLabels(contents: Contents, files: Statements, handling: Handling): Brought {
  const { scale, place, finish } = placeScale(contents.project, files.scale, files.orderIsGuess);
  const labelled = labellerOf(scale.levels);
  const placeOf = placerOf(scale);
  // `bob` is `Bob`.
  const raters = new Map(ratersOf(itemsOf(contents)).map((rater) => [rater.toLowerCase(), rater]));
  // What another rater left empty says nothing about one's own work.
  const emptyClears = !handling.skipEmpty && handling.rater === undefined;

  function ratingsAfter(item: LabelledItem, row: Statement): Rating[] {
    const { level, value, picked, cleared, isNew } = row;
    if (level === undefined)
      return cleared && item.label && emptyClears ? ratedBy(UNNAMED, scale, item, {}) : item.ratings;
    const given = place({ level, value });
    const votes = row.ratings ?? (handling.rater === undefined ? undefined : [{ rater: UNNAMED, level, value }]);
    if (!votes)
      return isKnown(item.label, placeOf(given)) ? item.ratings : ratedBy(UNNAMED, scale, item, { ...given, picked });

    const withVotes = (start: LabelledItem): Rating[] =>
      votes.reduce((ratings, vote) => {
        const name = raterNamed(vote.rater) || (handling.rater ?? UNNAMED);
        const rater = raters.get(name.toLowerCase()) ?? name;
        const known = start.votes.find((each) => each.rater === rater);
        return isKnown(known, placeOf(place(vote)))
          ? ratings
          : withVote(ratings, rater, { ...place(vote), picked: isPicked(start) || undefined });
      }, start.ratings);
    const bare = labelled({ ...item, ratings: [] });
    const all = labelled({ ...item, ratings: withVotes(isNew && handling.rater ? bare : item) });
    // The files' label is not their ratings' median where the mean was asked for.
    const isMedian = votes.length === 1 || agree(combine([...votes], files.scale)[0], { level, value });
    return isMedian || isKnown(all.label, placeOf(given)) ? all.ratings : ratedBy(UNNAMED, scale, all, given);
  }

  function fieldsAfter(item: LabelledItem, row: Statement): ItemFields {
    const fields: ItemFields = {};
    const ratings = ratingsAfter(item, row);
    if (ratings !== item.ratings) fields.ratings = ratings;
    if (row.complete && !item.complete) fields.complete = true;
    const hasRow = (row.level !== undefined || row.cleared) && emptyClears;
    for (const field of ['subject', 'split'] as const) {
      const isSaid = row[field] !== undefined || (hasRow && files.stated?.includes(field));
      if (isSaid && row[field] !== item[field]) Object.assign(fields, { [field]: row[field] });
    }
    // The rater is in the ratings, and `labelTable` writes a column with one of its own headings as `other …`.
    const isNews = ([heading, cell]: string[]): boolean =>
      !namesRaters(heading) && ![heading, heading.replace(/^other /, '')].some((name) => item.columns?.[name] === cell);
    const cells = Object.entries(row.columns ?? {}).filter(isNews);
    if (cells.length > 0) fields.columns = { ...item.columns, ...Object.fromEntries(cells) };
    return fields;
  }

  const kept = contents.items.filter(({ removed }) => !removed);
  const byId = groupBy(kept, ({ id }): number | undefined => id);
  const bySource = groupBy(kept, sourceOf);
  /** Of several items with the same bytes: the one that has this label, or else those that have this name. */
  function itemsMeant({ id, hash, region, name, level, value }: Statement): LabelledItem[] {
    const copies = ((id === undefined ? bySource.get(sourceOf({ hash, region })) : byId.get(id)) ?? []).map(labelled);
    if (copies.length < 2) return copies;
    const namesakes = copies.filter((copy) => copy.name === name);
    const same = [...namesakes, ...copies].find(
      ({ label }) => level === undefined || agree(label, placeOf(place({ level, value }))),
    );
    return same ? [same] : namesakes.length > 0 ? namesakes : copies;
  }

  const items = new Map<number, ItemFields>();
  const differences = new Map<number, Difference>();
  const first = new Set<number>();
  for (const row of files.rows) {
    for (const item of itemsMeant(row)) {
      const fields = fieldsAfter(item, row);
      if (Object.keys(fields).length === 0) continue;
      const after = labelled({ ...item, ...fields });
      const difference = row.isNew ? undefined : differenceOf(scale, item, after);
      const isUnnamed = row.ratings?.some(({ rater }) => raterNamed(rater) === UNNAMED) ?? row.level !== undefined;
      const replacesUnnamed = isUnnamed && isOwnLabel(item.label) && fields.ratings !== undefined;
      if (difference) differences.set(item.id, { ...difference, item, replacesUnnamed });
      if (difference && !handling.overwrite) continue;
      if (!item.label && after.label) first.add(item.id);
      items.set(item.id, { ...items.get(item.id), ...fields });
    }
  }
  const { change, newLabels } = finish(
    new Set([...items.values()].flatMap(({ ratings = [] }) => ratings.map(({ levelId }) => levelId))),
  );
  const filled = [...items.keys()].filter((id) => !first.has(id) && !differences.has(id)).length;
  return {
    change: { ...change, items },
    differences: [...differences.values()].sort((a, b) => a.item.id - b.item.id),
    labelled: first.size,
    filled,
    newLabels,
  };
}

/**
 * Adds the pictures that the project lacks, with their labels, and gives the rows with the ids of those. `earlier` has
 * the rows that this import has added before, by `sourceOf`. The same bytes under another label are added again, and so show
 * as a conflict; under the same label they are a mere copy, and their row is left out.
 */
export function addItems(
  contents: Contents,
  files: Statements,
  earlier: ReadonlyMap<string, readonly Statement[]>,
): { change: Change; rows: Statement[] } {
  const known = groupBy(
    contents.items.filter(({ removed }) => !removed),
    ({ hash }) => hash,
  );
  const added = new Map<string, Statement[]>();
  let { lastItemId } = contents.project;
  const rows = files.rows.flatMap((row): Statement | [] => {
    const { hash, region, level, value } = row;
    const source = sourceOf(row);
    const copies = [...(earlier.get(source) ?? []), ...(added.get(source) ?? [])];
    if (copies.length === 0 && !region && known.has(hash)) return row;
    const same = region && known.get(hash)?.find((item) => item.region && overlapOf(item.region, region) >= SAME_BOX);
    if (same && !earlier.has(sourceOf(same))) return { ...row, id: same.id };
    if (copies.some((copy) => level === undefined || (copy.level === level && copy.value === value))) return [];
    addTo(added, source, row);
    return { ...row, id: ++lastItemId, isNew: true };
  });
  const fresh = rows.filter(({ isNew }) => isNew);
  const bare = fresh.map(({ id = 0, hash, name, path, region }): Item => ({
    id,
    hash,
    name,
    ...(path && { path }),
    ...(region && { region }),
    ratings: [],
  }));
  const { change } = bringLabels({ ...contents, items: bare }, { ...files, rows: fresh }, { overwrite: true });
  return { change: joinChanges({ added: bare, project: { lastItemId } }, change), rows };
}
