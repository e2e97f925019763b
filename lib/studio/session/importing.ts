/** From files that have been read to pictures and labels in the open project. */
import type { ReadResult } from '../../ordinal';
import { groupBy, addTo, LIMITS, RungError, type Problem } from '../../ordinal/basics';
import { counted, grouped } from '../../ordinal/wording';
import { boxedPicturesOf, hasBoxes, sourceOf } from '../project/boxes';
import {
  addItems,
  bringLabels,
  type Brought,
  type Handling,
  type Statement,
  type Statements,
} from '../project/bring-labels';
import { joinChanges, type Change, type Edit } from '../project/changes';
import { countLabels, heirsOf, itemsOf } from '../project/labels';
import { pathsOf, renameNamesakes } from '../project/paths';
import { placeScale } from '../project/placement';
import type { Contents, Item } from '../project/records';
import { copyKey, readFiles } from '../store/files';
import type { Attachments } from '../store/projects';
import { preparePictures } from '../worker/client';
import type { Session, UndoStep } from './session';

/** A long piece of work, with the progress bar to itself. */
export interface Task {
  signal: AbortSignal;
  /** Without a total, the bar only shows that work goes on. */
  report(label: string, done?: number, total?: number): void;
  /** Asks what to do where the files differ from the project. It gives nothing if the project is to stay as it is. */
  confirm(question: DifferenceQuestion): Promise<Handling | undefined>;
}

export interface DifferenceQuestion {
  /** The table, if it came alone. */
  alone?: { name: string; parsed: ReadResult };
  preview: (contents: Contents, handling: Handling) => Brought;
}

export type Incoming = Omit<Statement, 'hash'> & { image: Blob; boxes?: Omit<Statement, 'hash'>[] };

export interface Added extends Pick<Brought, 'labelled' | 'newLabels'> {
  added: number;
  boxes: number;
  /** Of those added. */
  unlabelled: number;
  /** Pictures that were here already, whatever their label. */
  known: number;
  /** Of those, the ones that the files describe otherwise: changed, or kept as they were. */
  changed: number;
  kept: number;
  /** Files with the same bytes and label as an earlier one of this import. */
  copies: number;
  /** Pictures that were never reached, after Stop or a storage fault. */
  left: number;
  problems: Problem[];
  /** What undoes it, if it did anything. */
  step?: UndoStep;
}

const LARGEST_BATCH = 100;

/** An import holds this lock while it adds pictures. A project with `importLeft` and no lock had its import cut off. */
export function importLock(projectId: string): string {
  return `rung-import-${projectId}`;
}

export function statementsOf(
  parsed: Pick<ReadResult, 'samples' | 'scale' | 'unlabelled' | 'orderIsGuess'> & Partial<ReadResult>,
): Statements<Incoming> {
  const { samples, unlabelled, background = [], scale, orderIsGuess, paths, tables = [], labels } = parsed;
  const said = samples.map(({ trainOnly, hash, partial, ...sample }) => ({ ...sample, picked: trainOnly }));
  const boxed = [
    ...groupBy(
      said.filter(({ region }) => region),
      ({ name }) => name,
    ).values(),
  ].map((own): Incoming => {
    const [{ name, image, subject, split }] = own;
    return { name, image, subject, split, complete: true, boxes: own.map(({ image: _, ...box }) => box) };
  });
  const empty = background.map((picture) => ({ ...picture, complete: true }));
  const rows: Incoming[] = [...said.filter(({ region }) => !region), ...boxed, ...empty, ...unlabelled];
  const states = (field: 'subject' | 'split'): boolean =>
    labels?.from === 'table' && tables.every((table) => table[`${field}Column`] !== undefined);
  return {
    scale,
    orderIsGuess,
    rows: rows.map((row) => ({ ...row, path: paths?.get(row.name) })),
    stated: (['subject', 'split'] as const).filter(states),
  };
}

function checkItemCount(present: readonly Item[], incoming: readonly Incoming[]): void {
  const names = new Set(present.map(({ name }) => name));
  const total = present.length + incoming.filter(({ name }) => !names.has(name)).length;
  if (total <= LIMITS.samples) return;
  const limit = `the limit is ${grouped(LIMITS.samples)} a project`;
  throw new RungError('limit', `That makes ${grouped(total)} pictures, and ${limit}. Add fewer.`);
}

/** Works the labels out on the project as it is stored, and gives what they did there and what undoes that. */
async function writeLabels(
  session: Session,
  files: Statements,
  handling: Handling,
): Promise<Brought & { undoing: Change }> {
  let brought!: Brought;
  const undoing = await session.write((contents) => (brought = bringLabels(contents, files, handling)).change);
  return { ...brought, undoing };
}

/**
 * New pictures are stored a batch at a time. One that the project has is not added again, so an import that was cut off
 * can simply be repeated, and its label changes only if the user says so. With `split`, the new ones join that set.
 */
export async function addPictures(
  session: Session,
  files: Statements<Incoming>,
  task: Task,
  split?: Item['split'],
): Promise<Added> {
  const { contents, signal: left } = session;
  checkItemCount(itemsOf(contents), files.rows);
  placeScale(contents.project, files.scale, files.orderIsGuess);
  const counts = { added: 0, boxes: 0, unlabelled: 0, labelled: 0, known: 0, changed: 0, kept: 0, copies: 0 };
  const result: Added = { ...counts, left: files.rows.length, problems: [], newLabels: [] };
  const earlier = new Map<string, Statement[]>();
  const reached: Statement[] = [];
  let undoing: Change = {};

  async function addBatch(batch: readonly Incoming[]): Promise<void> {
    const prepared = await preparePictures(batch);
    task.signal.throwIfAborted();
    const rows: Statement[] = [];
    const blobs: NonNullable<Attachments['files']>[number][] = [];
    for (const [i, made] of prepared.entries()) {
      const { image, boxes = [], ...row } = batch[i];
      if ('problem' in made) result.problems.push({ file: row.name, message: made.problem });
      else {
        for (const each of [row, ...boxes])
          rows.push({ ...each, path: row.path, hash: made.hash, split: split ?? each.split });
        blobs.push({ hash: made.hash, blob: image, thumbnail: made.thumbnail });
        if (made.copy) blobs.push({ hash: copyKey(made.hash), blob: new Blob([made.copy]) });
      }
    }
    let kept: Statement[] = [];
    const edit: Edit = (now) => {
      const found = addItems(now, { ...files, rows }, earlier);
      kept = found.rows;
      return joinChanges(found.change, { project: { importLeft: result.left - prepared.length || undefined } });
    };
    undoing = joinChanges(await session.write(edit, { files: blobs }), undoing);
    session.dismissStorageNotice();
    for (const row of kept) {
      if (row.isNew) addTo(earlier, sourceOf(row), row);
      if (!row.region) result[row.isNew ? 'added' : 'known']++;
      else if (row.isNew) result.boxes++;
      if (row.isNew && row.level === undefined && !row.complete) result.unlabelled++;
      reached.push(split && !row.isNew ? { ...row, split: undefined } : row);
    }
    result.copies += rows.length - kept.length;
    result.left -= prepared.length;
  }

  async function addAll(): Promise<void> {
    while (result.left > 0) {
      const done = files.rows.length - result.left;
      task.report('Adding pictures', done, files.rows.length);
      await addBatch(files.rows.slice(done, done + LARGEST_BATCH));
    }
  }

  async function labelKnown(): Promise<void> {
    const rowsFor = ({ rater }: Handling): Statements => ({
      ...files,
      // The new ones have their labels, unless those turn out to be a named rater's.
      rows: reached.filter(({ isNew }) => !isNew || rater !== undefined),
      stated: files.stated?.filter((field) => field !== 'split' || !split),
    });
    await session.refresh();
    const preview = (now: Contents, handling: Handling): Brought => bringLabels(now, rowsFor(handling), handling);
    const differs = preview(session.contents, { overwrite: true }).differences.length > 0;
    const handling = (differs && (await task.confirm({ preview }))) || { overwrite: false };
    task.signal.throwIfAborted();
    const brought = await writeLabels(session, rowsFor(handling), handling);
    undoing = joinChanges(brought.undoing, undoing);
    result.labelled = brought.labelled;
    result[handling.overwrite ? 'changed' : 'kept'] = brought.differences.length;
  }

  const failed = (error: unknown): void => void (task.signal.aborted || session.notify(error));
  try {
    await navigator.locks.request(importLock(contents.project.id), { mode: 'shared' }, addAll);
    if (result.known > 0) await labelKnown();
  } catch (error) {
    failed(error);
  }
  if (left.aborted) return result;
  const finish: Edit = (now) => ({
    ...renameNamesakes(now.items.filter(({ removed }) => !removed)),
    project: task.signal.aborted ? { importLeft: undefined } : undefined,
  });
  if (result.added > 0 || task.signal.aborted)
    undoing = joinChanges((await session.write(finish).catch(failed)) ?? {}, undoing);
  if (!undoing.items?.size) return result;
  const used = countLabels(session.contents.project, itemsOf(session.contents));
  const fresh = session.contents.project.levels.filter(
    ({ id }, k) => used[k] > 0 && !heirsOf(contents.project).has(id),
  );
  // Asked for only now that there is something to lose, since some browsers put the question to the user.
  navigator.storage?.persist?.().catch(() => undefined);
  const label = result.added > 0 ? `adding ${counted(result.added, 'picture')}` : 'the labels from the files';
  const newLabels = contents.project.levels.length > 0 ? fresh.map((level) => level.label) : [];
  return { ...result, newLabels, step: session.remember({ label, change: undoing }) };
}

/** The project's pictures as files, so that a table or sidecars can be read beside them; and the item behind each. */
export async function filesOfProject(contents: Contents): Promise<Map<File, Item>> {
  const bare = hasBoxes(contents) ? boxedPicturesOf(contents).filter(({ boxes }) => boxes.length === 0) : [];
  const items = [...itemsOf(contents), ...bare];
  const blobs = await readFiles(items.map(({ hash }) => hash));
  return new Map(
    pathsOf(items).flatMap((path, i) => (blobs[i] ? [[new File([blobs[i]], path), items[i]] as const] : [])),
  );
}

/** Applies a table or sidecars that came alone, all or nothing. It gives nothing if the user cancels. */
export async function applyLabels(
  session: Session,
  alone: NonNullable<DifferenceQuestion['alone']>,
  itemOf: ReadonlyMap<Blob, Item>,
  task: Task,
): Promise<(Brought & { step?: UndoStep }) | undefined> {
  const { rows, ...read } = statementsOf(alone.parsed);
  const files = {
    ...read,
    rows: rows.flatMap(({ image, ...row }) => {
      const item = itemOf.get(image);
      return item ? { ...row, id: item.id, hash: item.hash } : [];
    }),
  };
  await session.refresh();
  const preview = (now: Contents, handling: Handling): Brought => bringLabels(now, files, handling);
  const planned = preview(session.contents, { overwrite: true });
  const asks =
    planned.differences.length > 0 || (planned.newLabels.length > 0 && session.contents.project.levels.length > 0);
  // What was not asked about overwrites nothing, even if another tab labels it meanwhile.
  const handling = asks ? await task.confirm({ alone, preview }) : { overwrite: false };
  task.signal.throwIfAborted();
  if (!handling) return undefined;
  if (!asks && !planned.change.items?.size) return planned;
  const { undoing, ...brought } = await writeLabels(session, files, handling);
  return {
    ...brought,
    step: undoing.items?.size ? session.remember({ label: `applying ${alone.name}`, change: undoing }) : undefined,
  };
}
