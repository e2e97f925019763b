/** JSON and JSON Lines, in the shapes that labelling tools and pandas write. */
import { refuse } from '../../math/errors';
import { addTo } from '../../math/lists';
import { tidy } from '../../text/typed';
import { PICTURE_ENDING } from '../paths/path';
import { labelMerit } from './headings';
import { checkExtent, MOST_COLUMNS, type Sheet } from './sheet';

export type Fields = Record<string, unknown>;

const DEEPEST = 4;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** A record for each annotation of a Label Studio task, so that several annotators are several ratings. */
function fromLabelStudio(task: Fields): Fields[] {
  if (!isObject(task.data) || !Array.isArray(task.annotations ?? task.completions)) return [task];
  const { data } = task;
  const annotations = objectsIn(task.annotations ?? task.completions).filter(({ was_cancelled }) => !was_cancelled);
  const records = annotations.map(({ result }) => {
    const answers = objectsIn(result).flatMap(({ from_name, value }) => {
      const answer = isObject(value) ? (value.choices ?? value.rating ?? value.number ?? value.taxonomy) : undefined;
      return answer === undefined ? [] : [[typeof from_name === 'string' ? from_name : 'label', answer]];
    });
    return { ...data, ...(answers.length === 1 ? { label: answers[0][1] } : Object.fromEntries(answers)) };
  });
  return records.length > 0 ? records : [data];
}

/** `{ file: [...], label: [...] }`, or the same with each column an object keyed by row. */
function fromColumns(columns: Fields): Fields[] {
  const rows = new Map<string, [string, unknown][]>();
  for (const [name, column] of Object.entries(columns)) {
    for (const [row, cell] of Object.entries(column as object)) addTo(rows, row, [name, cell]);
  }
  return [...rows.values()].map((cells) => Object.fromEntries(cells));
}

/** FiftyOne's `{ classes: ['ripe', …], labels: { a: 0 } }`, where a label is a position among the classes. */
function withClassNames(json: Fields, depth: number): unknown[] | undefined {
  const key = Object.keys(json).find((name) => /^(classes|class_?names|names|categories|id2label)$/i.test(name));
  if (key === undefined) return undefined;
  const names: Fields = { ...(json[key] as Fields) };
  const others = Object.values(json).filter((value) => typeof value === 'object' && value && value !== json[key]);
  const isClass = (name: unknown): boolean => typeof name === 'string' && !PICTURE_ENDING.test(name);
  if (others.length !== 1 || !Object.values(names).every(isClass)) return undefined;
  const named = (cell: unknown): unknown => (typeof cell === 'number' && names[cell]) || cell;
  return recordsOf(others[0], depth + 1).map((record) =>
    Array.isArray(record)
      ? record.map((cell, i) => (i > 0 ? named(cell) : cell))
      : Object.fromEntries(
          Object.entries(record ?? {}).map(([name, cell]) => [name, labelMerit(name) > 0 ? named(cell) : cell]),
        ),
  );
}

function recordsOf(json: unknown, depth: number = 0): unknown[] {
  if (Array.isArray(json)) return json.flatMap((item) => (isObject(item) ? fromLabelStudio(item) : [item]));
  if (!isObject(json) || depth > DEEPEST) return [];
  const entries = Object.entries(json);
  const isPicture = (value: unknown): boolean => typeof value === 'string' && PICTURE_ENDING.test(value);
  const holdsPictures = (value: unknown): boolean => Object.values(value ?? {}).some(isPicture);
  const byFile = (): Fields[] =>
    entries.map(([file, label]) => (isObject(label) ? { file, ...label } : { file, label }));
  if (entries.some(([key]) => isPicture(key))) return byFile();
  if (entries.some(([, value]) => isPicture(value))) return [json];
  const classified = withClassNames(json, depth);
  if (classified) return classified;
  if (Array.isArray(json.columns) && Array.isArray(json.data)) {
    const names = json.columns.map(cellOf);
    return json.data.map((row) => Object.fromEntries(Object.values(row ?? {}).map((cell, i) => [names[i], cell])));
  }
  if (entries.length > 0 && entries.every(([, value]) => typeof value === 'object' && value && holdsPictures(value))) {
    if (entries.every(([, value]) => isObject(value))) return Object.values(json);
    return entries.flatMap(([label, files]) => Object.values(files as object).map((file) => ({ file, label })));
  }
  const collections = entries.filter(([, value]) => typeof value === 'object' && value !== null);
  if (collections.some(([, value]) => holdsPictures(value))) return fromColumns(Object.fromEntries(collections));
  const lists = collections.filter(
    ([, value]) => Array.isArray(value) && value.some((item) => typeof item === 'object'),
  );
  if (lists.length > 0) {
    return lists.flatMap(([split, list]) =>
      recordsOf(list, depth + 1).map((record) =>
        lists.length > 1 && isObject(record) ? { split, ...record } : record,
      ),
    );
  }
  const keyed = collections.find(([, value]) => Object.keys(value as object).some(isPicture));
  return keyed ? recordsOf(keyed[1], depth + 1) : byFile();
}

function cellOf(value: unknown): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

/** Nested fields become `meta.age`. A list of one is its item, and a longer one has a column for each item. */
function flatten(value: unknown, name: string, depth: number): [string, string][] {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return [[name, cellOf(value)]];
  if (Array.isArray(value) && depth > 0) {
    if (value.length === 1) return flatten(value[0], name, depth + 1);
    return value.slice(0, MOST_COLUMNS).flatMap((item, i) => flatten(item, i ? `${name} ${i + 1}` : name, depth + 1));
  }
  return Object.entries(value).flatMap(([key, item]) => flatten(item, name ? `${name}.${key}` : key, depth + 1));
}

/** Python writes a missing number as NaN, which is not JSON. Strings are matched too, so that they stay as they are. */
function parseValue(text: string): unknown {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g;
  return JSON.parse(
    /NaN|Infinity/.test(text) ? text.replace(tokens, (token) => (token[0] === '"' ? token : 'null')) : text,
  );
}

export function parseJsonText(text: string, file: string): { json: unknown; faults: string[] } {
  try {
    return { json: parseValue(text), faults: [] };
  } catch (error) {
    const json: unknown[] = [];
    const broken: number[] = [];
    for (const [i, line] of text.split(/\r\n|\r|\n/).entries()) {
      try {
        if (line.trim() !== '') json.push(parseValue(line));
      } catch {
        if (broken.push(i + 1) > json.length + 1) break;
      }
    }
    if (broken.length >= json.length)
      refuse(`${file} is not valid JSON (${tidy((error as Error).message)}). Export it again.`);
    return { json, faults: broken.map((line) => `is not valid JSON in line ${line}, which was left out.`) };
  }
}

export function parseJson(text: string, file: string): Pick<Sheet, 'rows' | 'faults' | 'headerRow'> {
  const { json, faults } = parseJsonText(text, file);
  const records = recordsOf(json);
  checkExtent(records.length, 0, file);
  if (records.every(Array.isArray)) return { rows: records.map((row) => row.map(cellOf)), faults };
  const columns = new Map<string, number>();
  let size = 0;
  const rows = records.map((record) => {
    const cells: string[] = [];
    for (const [name, cell] of flatten(record, '', 0)) {
      if (!columns.has(name) && columns.size < MOST_COLUMNS) columns.set(name, columns.size);
      const column = columns.get(name);
      if (column !== undefined) cells[column] = cell;
    }
    checkExtent(0, (size += cells.length), file);
    return Array.from(cells, (cell) => cell ?? '');
  });
  return { rows: [[...columns.keys()], ...rows], headerRow: 1, faults };
}
