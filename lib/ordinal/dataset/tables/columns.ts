/** Which columns hold the label, the subject and the split. */
import { refuse } from '../../math/errors';
import { wordsOf } from '../../text/typed';
import { isBookkeeping, isClose, weigh, type LabelCandidate } from '../evidence';
import { splitNamed } from '../paths/splits';
import type { Column, TableSettings } from '../types';
import { findGroups, groupOf, ratingsIn, type Group } from './column-groups';
import { labelMerit, namesPosition, namesRaters, namesSplits, namesSubjects, raterGroup } from './headings';
import { columnAt, type Layout } from './layout';

export interface Columns {
  /** It has no columns in a table that only gives subjects or splits. */
  labels: Group;
  /** How likely those are to hold the labels. It is infinite where the user chose them. */
  evidence: number;
  /** What could hold the labels just as well. It holds `labels` itself if that is only the least bad. */
  rivals: Group[];
  /** The exact number behind a label such as `18–64`. */
  valueColumn?: number;
  subjectColumn?: number;
  splitColumn?: number;
}

type Candidate = LabelCandidate & { group: Group };

/** The evidence against an age column beside a grade column, since that age is usually the patient's. */
const BESIDE_A_GRADE = -1;

/** Counts up by one, with no repeats: the row numbers that pandas and spreadsheets add. */
function countsRows(cells: readonly string[]): boolean {
  return cells.length > 1 && cells.every((cell, i) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + i);
}

function candidatesAmong(columns: number[], headings: readonly string[], rows: readonly string[][]): Candidate[] {
  const valuesOf = (group: Group): string[] =>
    rows.flatMap((cells) => ratingsIn(group, headings, cells).map(({ label }) => label));
  const groups = findGroups(columns, headings, rows);
  // `y` is the label in a table with no `x`.
  const positions = columns.filter((column) => namesPosition(headings[column]));
  const hasGrade = columns.some((column) =>
    /^(severity|grade|stage|level|diagnosis|ripeness)$/i.test(headings[column]),
  );
  const singles = columns.flatMap((column): Candidate[] => {
    const group: Group = { kind: 'raters', columns: [column] };
    const heading = headings[column];
    const values = valuesOf(group);
    if (groups.some((each) => each.columns.includes(column))) return [];
    if (values.length === 0 && labelMerit(heading) < 3) return [];
    const isIndex = column === 0 && (headings.some(Boolean) ? !heading : countsRows(values.slice(0, 50)));
    const isPosition = positions.length > 1 && positions.includes(column);
    const bonus = hasGrade && /^age$/i.test(heading) ? BESIDE_A_GRADE : 0;
    return [{ group, values, bonus, name: isIndex || isPosition ? 'index' : heading }];
  });
  const grouped = groups.map((group): Candidate => {
    const [first] = group.columns.map((column) => headings[column]);
    // Any few yes/no columns may look one-hot by chance.
    const name = group.kind === 'one-hot' ? 'one-hot class' : raterGroup(first) === 'label' ? 'label' : 'rating';
    return { group, name, values: valuesOf(group) };
  });
  return [...grouped, ...singles];
}

/** Columns that mostly hold the same marks may be those of raters, under their own names. */
function asRaters(best: Candidate, rest: readonly Candidate[]): Group[] {
  const marks = new Set(best.values);
  const isAlike = (each: Candidate): boolean =>
    each.group.columns.length === 1 &&
    !isBookkeeping(each) &&
    labelMerit(each.name) < 3 &&
    each.values.filter((value) => marks.has(value)).length > each.values.length / 2;
  const columns = isAlike(best) ? [best, ...rest].filter(isAlike).flatMap(({ group }) => group.columns) : [];
  return columns.length > 1 ? [{ kind: 'raters', columns: columns.sort((a, b) => a - b) }] : [];
}

export function findColumns(layout: Layout, settings: TableSettings, file: string, known?: readonly string[]): Columns {
  const { headings, fileColumn, sample: rows } = layout;
  const others = [...headings.keys()].filter((column) => column !== fileColumn);
  const chosen = [settings.labelColumn ?? []].flat().map((column) => columnAt(column, headings, file));
  const role = (given: Column | null | undefined, fits: (column: number) => boolean): number | undefined => {
    if (given === undefined) return others.find((column) => !chosen.includes(column) && fits(column));
    return given === null ? undefined : columnAt(given, headings, file);
  };
  const subjectColumn = role(settings.subjectColumn, (column) => namesSubjects(headings[column]));
  const splitColumn = role(settings.splitColumn, (column) => {
    const splits = rows.flatMap((cells) => (cells[column] ? [splitNamed(cells[column])] : []));
    return splits.some(Boolean) && (namesSplits(headings[column]) || splits.every(Boolean));
  });
  const isLabel = (column: number): boolean => /^label$/i.test(headings[column]);
  const valueColumn = others.some(isLabel) ? role(undefined, (column) => /^value$/i.test(headings[column])) : undefined;
  const found = (group: Group, evidence: number, rivals: Group[] = []): Columns => {
    const { votes } = settings;
    const settled =
      votes !== undefined && group.columns.length > 1 && (votes || group.kind === 'votes' || group.unsure);
    const labels: Group = settled ? { columns: group.columns, kind: votes ? 'votes' : 'raters' } : group;
    const hasValues = labels.columns.length === 1 && isLabel(labels.columns[0]);
    return { labels, evidence, rivals, subjectColumn, splitColumn, valueColumn: hasValues ? valueColumn : undefined };
  };
  if (chosen.length > 0) return found(groupOf(chosen, headings, rows) ?? { kind: 'raters', columns: chosen }, Infinity);

  const free = others.filter((column) => ![subjectColumn, splitColumn, valueColumn].includes(column));
  const [best, ...rest] = weigh(candidatesAmong(free, headings, rows), known);
  const isPoor = !best || isBookkeeping(best);
  // Such a table gives subjects or splits to pictures whose labels are in their paths.
  if (isPoor && (subjectColumn ?? splitColumn) !== undefined) return found({ kind: 'raters', columns: [] }, -Infinity);
  if (!best) refuse(`${file} lists pictures, but has no column of labels.`);

  const { columns } = best.group;
  const differs = ({ values }: Candidate): boolean => values.join('\n') !== best.values.join('\n');
  // `corrected label` beside `label`, or `final grade` beside `grade`.
  const isVariant = ({ name }: Candidate): boolean =>
    labelMerit(best.name) > 1 && wordsOf(name).at(-1) === wordsOf(best.name).at(-1);
  const mayBeLabel = (other: typeof best): boolean =>
    isClose(best, other) || labelMerit(other.name) === 3 || isVariant(other);
  const rivals = rest.filter((other) => mayBeLabel(other) && differs(other));
  // `label` beside `label 2` may be the agreed one.
  const agreed = columns.length > 1 && columns.some((column) => labelMerit(headings[column]) === 3) ? columns : [];
  return found(best.group, best.evidence, [
    ...rivals.map(({ group }) => group),
    ...(rivals.length > 0 ? asRaters(best, rest) : []),
    ...agreed.map((column): Group => ({ kind: 'raters', columns: [column] })),
    ...(isPoor && headings[columns[0]] !== '' ? [best.group] : []),
  ]);
}

const THINGS =
  /^(?:plant|tree|vine|leaf|flower|seed|fruit|bunch|plot|pot|tray|sample|slide|case|lesion|wound|tooth|eye|knee|study|exam|visit|donor|child|user|cow|pig|sheep|horse|dog|cat|mouse|rat|fish|bird|item|object|product|part|car|vehicle|building|video|film|clip|scene|group)s?\b/;
const NUMBERED = /(?:\b|^p)(?:id|no|nr|num|number|code|tag|name)$/;
const CODE = /^\p{L}[\p{L} _-]*\d+$/u;
/** Fewer different values than this are more often kinds, such as species or sites, than subjects. */
const MANY = 10;

export interface SubjectColumn {
  readonly column: number;
  /** Whether it is used unless someone says otherwise. */
  readonly taken: boolean;
  /** Whether it needs no question. */
  readonly sure: boolean;
}

/** A column whose values repeat, and that is named like a thing or an id, or holds codes such as `P017`. */
export function likelySubjects(
  { headings, rows, sample, fileColumn }: Layout,
  unused: readonly number[],
): SubjectColumn | undefined {
  const found = unused.flatMap((column) => {
    const heading = wordsOf(headings[column]).join(' ');
    if (labelMerit(heading) > 0 || namesRaters(heading)) return [];
    const isNamed = THINGS.test(heading) || NUMBERED.test(heading);
    if (!isNamed && !sample.every((cells) => !cells[column] || CODE.test(cells[column]))) return [];
    const filled = rows.filter(({ cells }) => cells[column]);
    const values = [...new Set(filled.map(({ cells }) => cells[column]))];
    if (values.length < 2 || values.length >= new Set(filled.map(({ cells }) => cells[fileColumn])).size) return [];
    const rest = heading.replace(THINGS, '').trim();
    const isThing = rest !== heading && (rest === '' || NUMBERED.test(rest));
    const areCodes = values.every((value) => CODE.test(value));
    const isMany = values.length >= MANY;
    if (!isThing && !NUMBERED.test(heading) && !(areCodes && values.length > 3)) return [];
    const areNumbered = values.every((value) => /\d/.test(value));
    const isInName = NUMBERED.test(heading) && sample.every((cells) => cells[fileColumn].startsWith(cells[column]));
    const sure = areNumbered && (isInName || (isThing && values.length > 3));
    return [{ column, sure, taken: sure || isMany || (isThing && areNumbered), count: values.length }];
  });
  // Of a plant and its leaves, the plant keeps more together.
  return found.sort(
    (a, b) => Number(b.taken) - Number(a.taken) || Number(b.sure) - Number(a.sure) || a.count - b.count,
  )[0];
}
