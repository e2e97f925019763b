/** The studio's IndexedDB. Dexie loads on first use, so a page that never opens a project does not pay for it. */
import type { Dexie, DexieOptions, Table } from 'dexie';
import { messageOf, RungError } from '../../ordinal/basics';
import type { Item, Project, Run, RunPlan, RunScores } from '../project/records';

export const DATABASE_NAME = 'rung-projects';

export interface ProjectRow extends Project {
  /** Rises with every write, which is how a tab knows that another has written. */
  revision: number;
  updatedAt: number;
}

/** See blobs.ts. */
export type StoredBlob = Blob | { bytes: ArrayBuffer; type: string };

export interface FileRow {
  hash: string;
  blob: StoredBlob;
}

type Owned<T> = T & { projectId: string };

export interface Database {
  projects: Table<ProjectRow, string>;
  items: Table<Owned<Item>, [string, number]>;
  /** By content, so projects and duplicates share one copy. */
  files: Table<FileRow, string>;
  thumbnails: Table<{ hash: string; jpeg: ArrayBuffer }, string>;
  runs: Table<Owned<Run>, [string, string]>;
  scores: Table<Owned<RunScores & { id: string }>, [string, string]>;
  models: Table<Owned<{ id: string; blob: StoredBlob }>, [string, string]>;
  /** `quick` is the model that the run has so far. */
  plans: Table<Owned<RunPlan & { quick?: { scores: RunScores; blob: StoredBlob } }>, string>;
}

type Connection = Dexie & Database;

async function open(options?: DexieOptions): Promise<Connection> {
  const { Dexie } = await import('dexie');
  const db = new Dexie(DATABASE_NAME, { cache: 'disabled', ...options }) as Connection;
  const { upgradeToSchema2 } = await import('./upgrade');
  // A released version never changes. A new layout is a further `db.version(n)` with its upgrade.
  db.version(1).stores({
    projects: 'id',
    pictures: '[projectId+id], hash',
    files: 'hash',
    thumbnails: 'hash',
    runs: '[projectId+id]',
    scores: '[projectId+id]',
    models: '[projectId+id]',
    plans: 'projectId',
  });
  db.version(2).stores({ pictures: null, items: '[projectId+id], hash' }).upgrade(upgradeToSchema2);
  await db.open();
  // Dexie opens a database of a later version as if it were ours, and counts versions in tens.
  if (db.backendDB().version >= (db.verno + 1) * 10) {
    db.close();
    throw new RungError('newer-format', 'Your projects were saved by a newer version of Rung. Reload to get it.');
  }
  return db;
}

async function connect(): Promise<{ db: Connection; durable: boolean }> {
  try {
    return { db: await open(), durable: true };
  } catch (error) {
    if (error instanceof RungError) throw error;
    // An upgrade that fails changes nothing. Working on in memory would hide the projects that are there.
    const known = await Promise.resolve()
      .then(() => globalThis.indexedDB.databases())
      .catch(() => []);
    if (known.some(({ name, version }) => name === DATABASE_NAME && version === 10)) {
      const cause = `Your projects are safe, but could not be brought up to this version (${messageOf(error)})`;
      throw new RungError('storage', `${cause}. Make room on the disk, and reload.`);
    }
    const { indexedDB, IDBKeyRange } = await import('fake-indexeddb');
    return { db: await open({ indexedDB, IDBKeyRange }), durable: false };
  }
}

let connection: ReturnType<typeof connect> | undefined;

/** False where the browser refuses IndexedDB. Projects then live in memory, until the tab closes. */
export async function isDurable(): Promise<boolean> {
  return (await (connection ??= connect())).durable;
}

export function isFull(error: unknown): boolean {
  const { name, inner, failures } = (error ?? {}) as { name?: string; inner?: unknown; failures?: unknown[] };
  return name === 'QuotaExceededError' || (inner !== undefined && isFull(inner)) || Boolean(failures?.some(isFull));
}

/** Runs `work`, and turns whatever the browser throws into a `storage` refusal. */
export async function withDatabase<T>(work: (db: Connection) => Promise<T>): Promise<T> {
  try {
    return await work((await (connection ??= connect())).db);
  } catch (error) {
    if (error instanceof RungError) throw error;
    const message = isFull(error)
      ? 'This browser’s storage is full, so the last step was not saved. What was saved before is still there. Free up storage under Projects, or back up a project and delete it from its ⋯ menu.'
      : `This browser’s storage failed, so the last step was not saved. Your earlier work is intact. Reload the page to try again. The browser says: ${messageOf(error)}`;
    throw new RungError('storage', message, { cause: error });
  }
}

/** All of `work` is stored, or none of it. It may await nothing but the database. */
export function transact<T>(mode: 'r' | 'rw', work: (db: Database) => Promise<T>): Promise<T> {
  // The transaction's own tables, because Dexie loses track of it across awaits that ask nothing of the database.
  return withDatabase((db) => db.transaction(mode, db.tables, (tables) => work(tables)));
}

/** The rows of one project, in a table whose key starts with the project's id. */
export function rowsOf<T, K>(table: Table<T, K>, projectId: string): ReturnType<Table<T, K>['toCollection']> {
  return table.where(':id').between([projectId], [projectId, []]);
}

export function withoutOwner<T extends { projectId: string }>({ projectId, ...rest }: T): Omit<T, 'projectId'> {
  return rest;
}

/** Rows in one request: few enough that reading or writing them never holds the page up. */
export const PAGE = 500;
