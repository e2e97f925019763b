/** Edits of a project, and the changes that they make. */
import { DEFAULTS } from '../../ordinal/basics';
import type { Backup, Contents, Item, Project, Run } from './records';

export type ItemFields = Partial<Omit<Item, 'id' | 'hash'>>;

/** The fields to set. One that is given as undefined is cleared. */
export interface Change {
  readonly project?: Partial<Omit<Project, 'id'>>;
  readonly items?: ReadonlyMap<number, ItemFields>;
  readonly added?: readonly Item[];
  readonly runs?: readonly Run[];
}

/**
 * What someone wants done. It is worked out again on the project as it is when it is stored, which another tab may have
 * altered, so it must depend on nothing else. It throws if it cannot be done.
 */
export type Edit = (contents: Contents) => Change;

export function blankProject(name: string, id: string = crypto.randomUUID()): Contents {
  const empty = { levels: [], modelFiles: [], comparisons: [], corrections: {}, lastRunNumber: 0, lastItemId: 0 };
  return { project: { id, name, settings: DEFAULTS, best: 'high', ...empty }, items: [], runs: [] };
}

export function setOnItems(ids: Iterable<number>, fields: ItemFields): Change {
  return { items: new Map(Array.from(ids, (id) => [id, fields])) };
}

export function applyChange({ project, items, runs }: Contents, change: Change): Contents {
  const all = change.added?.length ? [...items, ...change.added] : items;
  const fields = change.items;
  return {
    project: change.project ? { ...project, ...change.project } : project,
    items: fields?.size ? all.map((item) => (fields.has(item.id) ? { ...item, ...fields.get(item.id) } : item)) : all,
    runs: change.runs ?? runs,
  };
}

/** One change that does what the first and then the second do. */
export function joinChanges(first: Change, second: Change): Change {
  const items = new Map(first.items);
  second.items?.forEach((fields, id) => items.set(id, { ...items.get(id), ...fields }));
  return {
    project: (first.project ?? second.project) && { ...first.project, ...second.project },
    items,
    added: [...(first.added ?? []), ...(second.added ?? [])],
  };
}

function formerValues<T extends object>(source: T, fields: Partial<T>): Partial<T> {
  return Object.fromEntries(Object.keys(fields).map((key) => [key, source[key as keyof T]])) as Partial<T>;
}

/** The change that undoes `change`, given the contents from before it. What storage has to keep track of stays. */
export function invertChange({ project, items }: Contents, change: Change): Change {
  const { lastItemId, modelFiles, importLeft, ...fields } = change.project ?? {};
  const former = new Map<number, ItemFields>(change.added?.map(({ id }) => [id, { removed: true }]));
  for (const item of change.items?.size ? items : []) {
    const changed = change.items?.get(item.id);
    if (changed) former.set(item.id, formerValues(item, changed));
  }
  return { project: change.project && formerValues<Project>(project, fields), items: former };
}

export function contentsOf({ project, items, runs }: Backup): Contents {
  return { project: { ...project, id: '' }, items, runs: runs.map(({ run }) => run) };
}
