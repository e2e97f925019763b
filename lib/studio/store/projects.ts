/** Whole projects: list, create, read, edit, duplicate and delete. */
import { chunks, refuse } from '../../ordinal/basics';
import { blankProject } from '../project/changes';
import { modelFilesInUse } from '../project/model-files';
import type { Contents, FinishedRun, Item } from '../project/records';
import { toStored, toStoredFiles } from './blobs';
import { PAGE, rowsOf, transact, withoutOwner, type Database, type ProjectRow } from './database';
import { keepFiles, releaseFiles } from './files';
import { readRuns } from './runs';

export interface ProjectSummary {
  id: string;
  name: string;
  updatedAt: number;
  revision: number;
}

export interface StoredProject {
  contents: Contents;
  /** 0 for a project that is not stored yet. */
  revision: number;
}

/** What is stored along with an edit, all or nothing, so that no row ever lacks its file. */
export interface Attachments {
  files?: readonly { hash: string; blob: Blob; thumbnail?: ArrayBuffer }[];
  runs?: readonly FinishedRun[];
  /** The run under way has ended. */
  endsPlan?: boolean;
}

/** The most recently changed first. */
export function listProjects(): Promise<ProjectSummary[]> {
  return transact('r', async (db) =>
    (await db.projects.toArray())
      .map(({ id, name, updatedAt, revision }) => ({ id, name, updatedAt, revision }))
      .sort((a, b) => b.updatedAt - a.updatedAt),
  );
}

async function readItems(db: Database, projectId: string): Promise<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const after = items.at(-1)?.id ?? -Infinity;
    const range = db.items.where(':id').between([projectId, after], [projectId, Infinity], false);
    const page = await range.limit(4 * PAGE).toArray();
    if (page.length === 0) return items;
    items.push(...page.map(withoutOwner));
  }
}

async function read(db: Database, { revision, updatedAt, ...project }: ProjectRow): Promise<StoredProject> {
  const runs = (await rowsOf(db.runs, project.id).sortBy('number')).map(withoutOwner);
  return { contents: { project, items: await readItems(db, project.id), runs }, revision };
}

/** Undefined if there is no such project. */
export function readProject(projectId: string): Promise<StoredProject | undefined> {
  return transact('r', async (db) => {
    const row = await db.projects.get(projectId);
    return row && read(db, row);
  });
}

async function deleteRuns(db: Database, projectId: string, runIds: readonly string[]): Promise<void> {
  const keys = runIds.map((id): [string, string] => [projectId, id]);
  await Promise.all([db.runs, db.scores, db.models].map((table) => table.bulkDelete(keys)));
}

/** Writes the rows in which `after` differs, as the next revision. */
async function write(db: Database, { contents: before, revision }: StoredProject, after: Contents): Promise<void> {
  const projectId = after.project.id;
  const own = <T>(rows: readonly T[]): (T & { projectId: string })[] => rows.map((row) => ({ ...row, projectId }));
  const items = after.items.filter((item, row) => item !== before.items[row]);
  for (const page of chunks(items, PAGE)) await db.items.bulkPut(own(page));
  await deleteRuns(
    db,
    projectId,
    before.runs.flatMap(({ id }) => (after.runs.some((run) => run.id === id) ? [] : id)),
  );
  await db.runs.bulkPut(own(after.runs.filter((run) => !before.runs.includes(run))));
  await db.projects.put({ ...after.project, revision: revision + 1, updatedAt: Date.now() });
}

/** The function that stores them inside a transaction, which cannot wait for a Blob to be read. */
async function attacher({
  files = [],
  runs = [],
  endsPlan,
}: Attachments): Promise<(db: Database, after: Contents) => Promise<void>> {
  const rows = await toStoredFiles(files);
  const models = await Promise.all(runs.map(({ model }) => toStored(model)));
  return async (db, { project: { id: projectId } }) => {
    await keepFiles(db, rows);
    await db.thumbnails.bulkPut(files.flatMap(({ hash, thumbnail }) => (thumbnail ? { hash, jpeg: thumbnail } : [])));
    await db.scores.bulkPut(runs.map(({ run: { id }, scores }) => ({ ...scores, id, projectId })));
    await db.models.bulkPut(runs.map(({ run: { id } }, i) => ({ blob: models[i], id, projectId })));
    if (endsPlan) await db.plans.delete(projectId);
  };
}

/**
 * Stores what `update` makes of the project. It is given the `known` contents, or the stored ones if another tab has
 * written since.
 */
export async function updateProject(
  known: StoredProject,
  update: (contents: Contents) => Contents,
  attachments: Attachments = {},
): Promise<StoredProject> {
  const attach = await attacher(attachments);
  return transact('rw', async (db) => {
    const row = await db.projects.get(known.contents.project.id);
    if (!row && known.revision > 0) refuse('This project has been deleted, perhaps in another tab.');
    const before = row && row.revision !== known.revision ? await read(db, row) : known;
    const contents = update(before.contents);
    await attach(db, contents);
    await write(db, before, contents);
    return { contents, revision: before.revision + 1 };
  });
}

/** Stores the contents as a new project, under a name that no other has, and gives its id. */
export async function createProject(contents: Contents, attachments: Attachments = {}): Promise<string> {
  const attach = await attacher(attachments);
  return transact('rw', async (db) => {
    const taken = new Set((await db.projects.toArray()).map(({ name }) => name));
    let { name } = contents.project;
    for (let count = 2; taken.has(name); count++) name = `${contents.project.name} ${count}`;
    const made = { ...contents, project: { ...contents.project, name, id: crypto.randomUUID() } };
    await attach(db, made);
    await write(db, { contents: blankProject(name), revision: 0 }, made);
    return made.project.id;
  });
}

/** The copy shares the picture files, so it takes little storage. */
export async function duplicateProject(contents: Contents): Promise<string> {
  const project = { ...contents.project, name: `${contents.project.name} copy` };
  return createProject({ ...contents, project }, { runs: await readRuns(contents) });
}

export function deleteProject(projectId: string): Promise<void> {
  return transact('rw', async (db) => {
    const { modelFiles = [] } = (await db.projects.get(projectId)) ?? {};
    const hashes = (await readItems(db, projectId)).map(({ hash }) => hash);
    await Promise.all(
      [
        rowsOf(db.items, projectId),
        rowsOf(db.runs, projectId),
        rowsOf(db.scores, projectId),
        rowsOf(db.models, projectId),
      ].map((rows) => rows.delete()),
    );
    await db.plans.delete(projectId);
    await db.projects.delete(projectId);
    await releaseFiles(db, [...hashes, ...modelFiles]);
  });
}

/** Full storage takes a transaction that only deletes, so this comes before the edit that removes the run. */
export function deleteRunRows(projectId: string, runId: string): Promise<void> {
  return transact('rw', (db) => deleteRuns(db, projectId, [runId]));
}

/** Deletes for good the items that are removed, and the model files that are no longer in use. */
export async function purgeProject(projectId: string): Promise<void> {
  // Full storage takes a transaction that only deletes.
  await transact('rw', async (db) => {
    const removed = (await readItems(db, projectId)).filter((item) => item.removed);
    await db.items.bulkDelete(removed.map(({ id }) => [projectId, id]));
    await releaseFiles(
      db,
      removed.map(({ hash }) => hash),
    );
  });
  await transact('rw', async (db) => {
    const row = await db.projects.get(projectId);
    if (!row) return;
    const modelFiles = modelFilesInUse(row).map(({ hash }) => hash);
    await db.projects.put({ ...row, modelFiles, revision: row.revision + 1 });
    await releaseFiles(db, row.modelFiles);
  });
}
