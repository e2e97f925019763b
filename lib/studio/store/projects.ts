/** Whole projects: list, create, read, edit, duplicate and delete. */
import { chunks } from '../../ordinal/basics';
import type { Change } from '../project/changes';
import { keptModels } from '../project/kept-models';
import { DEFAULT_SETTINGS, type Contents, type ProjectPicture, type Run } from '../project/types';
import { PAGE, projectRow, revise, rowsOf, transact, withoutOwner, type Database } from './database';
import { releaseFiles } from './files';

export interface ProjectSummary {
  id: string;
  name: string;
  updatedAt: number;
  revision: number;
}

export interface StoredProject extends Contents {
  revision: number;
  /** Oldest first. */
  runs: Run[];
}

/** The most recently changed first. */
export function listProjects(): Promise<ProjectSummary[]> {
  return transact('r', async (db) =>
    (await db.projects.toArray())
      .map(({ id, name, updatedAt, revision }) => ({ id, name, updatedAt, revision }))
      .sort((a, b) => b.updatedAt - a.updatedAt),
  );
}

/** `name`, or `name 2` and so on where a project has it already. */
export async function freeName(db: Database, name: string): Promise<string> {
  const taken = new Set((await db.projects.toArray()).map((project) => project.name));
  let candidate = name;
  for (let count = 2; taken.has(candidate); count++) candidate = `${name} ${count}`;
  return candidate;
}

/** At revision 0, which no stored project has. */
export function blankProject(name: string, id: string = crypto.randomUUID()): StoredProject {
  return { project: { id, name, levels: [], settings: DEFAULT_SETTINGS }, pictures: [], runs: [], revision: 0 };
}

export function createProject(name: string, id: string = crypto.randomUUID()): Promise<string> {
  return transact('rw', async (db) => {
    const { project } = blankProject(await freeName(db, name), id);
    await revise(db, { ...project, revision: 0, updatedAt: 0, nextPictureId: 1 });
    return id;
  });
}

export async function readPictures(db: Database, projectId: string): Promise<ProjectPicture[]> {
  const pictures: ProjectPicture[] = [];
  for (;;) {
    const after = pictures.at(-1)?.id ?? -Infinity;
    const range = db.pictures.where(':id').between([projectId, after], [projectId, Infinity], false);
    const page = await range.limit(4 * PAGE).toArray();
    if (page.length === 0) return pictures;
    pictures.push(...page.map(withoutOwner));
  }
}

export async function writePictures(
  db: Database,
  projectId: string,
  pictures: readonly ProjectPicture[],
): Promise<void> {
  for (const page of chunks(pictures, PAGE)) await db.pictures.bulkPut(page.map((row) => ({ ...row, projectId })));
}

/** Undefined if there is no such project. */
export function readProject(projectId: string): Promise<StoredProject | undefined> {
  return transact('r', async (db) => {
    const row = await db.projects.get(projectId);
    if (!row) return undefined;
    const { revision, updatedAt, nextPictureId, ...project } = row;
    const runs = (await rowsOf(db.runs, projectId).toArray()).map(withoutOwner).sort((a, b) => a.number - b.number);
    return { project, revision, runs, pictures: await readPictures(db, projectId) };
  });
}

async function writeChange(db: Database, projectId: string, change: Change): Promise<number> {
  const row = await projectRow(db, projectId);
  for (const page of chunks([...(change.pictures ?? [])], PAGE)) {
    const stored = await db.pictures.bulkGet(page.map(([id]) => [projectId, id]));
    await db.pictures.bulkPut(stored.flatMap((picture, i) => (picture ? [{ ...picture, ...page[i][1] }] : [])));
  }
  return revise(db, { ...row, ...change.project?.(row) });
}

/** Returns the project's new revision. */
export function saveChange(projectId: string, change: Change): Promise<number> {
  return transact('rw', (db) => writeChange(db, projectId, change));
}

/** The copy shares the picture files, so it takes little storage. */
export function duplicateProject(projectId: string): Promise<string> {
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    const id = crypto.randomUUID();
    const own = <T>(rows: T[]): T[] => rows.map((each) => ({ ...each, projectId: id }));
    await writePictures(db, id, await readPictures(db, projectId));
    await db.runs.bulkPut(own(await rowsOf(db.runs, projectId).toArray()));
    await db.scores.bulkPut(own(await rowsOf(db.scores, projectId).toArray()));
    await db.models.bulkPut(own(await rowsOf(db.models, projectId).toArray()));
    await revise(db, { ...row, id, name: await freeName(db, `${row.name} copy`) });
    return id;
  });
}

export function deleteProject(projectId: string): Promise<void> {
  return transact('rw', async (db) => {
    const row = await db.projects.get(projectId);
    const hashes = [...(await readPictures(db, projectId)), ...(row ? keptModels(row) : [])].map(({ hash }) => hash);
    await rowsOf(db.pictures, projectId).delete();
    await rowsOf(db.runs, projectId).delete();
    await rowsOf(db.scores, projectId).delete();
    await rowsOf(db.models, projectId).delete();
    await db.plans.delete(projectId);
    await db.projects.delete(projectId);
    await releaseFiles(db, hashes);
  });
}
