/** Saves arriving pictures into the open project, a batch at a time. */
import { commit, remember } from '@/app/_state/edits';
import { dismissStorageNotice, notify } from '@/app/_state/notices';
import { keptPictures, useProject, type Step } from '@/app/_state/project';
import { write } from '@/app/_state/saving';
import { LIMITS, RungError, type Problem } from '@/lib/ordinal';
import {
  addPictures,
  arrivalsTo,
  invertChange,
  labelText,
  preparePictures,
  renameNamesakes,
  type Change,
  type NewPicture,
  type PictureFields,
  type ProjectPicture,
  type Relabelling,
} from '@/lib/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { IMPORT_ENDED, whileAdding } from './cut-off';
import { askToRelabel } from './relabelling';
import type { Task } from './tasks';

export interface IncomingPicture extends Omit<PictureFields, 'removed'> {
  name: string;
  image: Blob;
}

export interface Stored {
  added: number;
  /** Of those added. */
  unlabelled: number;
  /** Pictures that were here without a label, and now have one. */
  labelled: number;
  /** Pictures that were here with another label, and took the new one or kept theirs. */
  relabelled: number;
  kept: number;
  /** Pictures that were here already, whatever their label. */
  known: number;
  /** Files with the same bytes and label as an earlier one of this import. */
  copies: number;
  /** Pictures that were never reached, after Stop or a storage fault. */
  left: number;
  problems: Problem[];
  /** What undoes it, if it did anything. */
  step?: Step;
}

const LARGEST_BATCH = 100;

function checkPictureCount(present: readonly ProjectPicture[], incoming: readonly IncomingPicture[]): void {
  const names = new Set(present.map(({ name }) => name));
  const total = present.length + incoming.filter(({ name }) => !names.has(name)).length;
  if (total <= LIMITS.samples) return;
  const limit = `the limit is ${grouped(LIMITS.samples)} a project`;
  throw new RungError('limit', `That makes ${grouped(total)} pictures, and ${limit}. Add fewer.`);
}

function askWhichToKeep(rows: readonly Relabelling[], signal: AbortSignal): Promise<boolean> {
  const title = `${counted(rows.length, 'label')} ${rows.length === 1 ? 'differs' : 'differ'}`;
  const text =
    'These pictures are in the project already, and the files label them differently. Which labels should stay?';
  return askToRelabel(
    { title, text, rows, source: 'In the files', accept: 'Take the new labels', decline: 'Keep the project’s labels' },
    signal,
  );
}

/**
 * A picture that the project has is not added again, so an import that was cut off can simply be repeated. Its label
 * changes only if the user says so.
 */
export async function savePictures(incoming: readonly IncomingPicture[], task: Task, levels?: Change): Promise<Stored> {
  checkPictureCount(keptPictures(), incoming);
  const before = useProject.getState().project;
  const undoing = new Map<number, PictureFields>();
  const differing = new Map<number, Pick<Relabelling, 'picture' | 'fields'>>();
  const counts = { added: 0, unlabelled: 0, labelled: 0, relabelled: 0, kept: 0, known: 0, copies: 0 };
  const stored: Stored = { ...counts, left: incoming.length, problems: [] };
  let restoreLevels = levels && invertChange(useProject.getState(), levels).project;

  async function change({ pictures }: Change): Promise<void> {
    if (!pictures?.size) return;
    const former = invertChange(useProject.getState(), { pictures }).pictures;
    await commit({ pictures });
    former?.forEach((fields, id) => undoing.set(id, { ...fields, ...undoing.get(id) }));
  }

  async function storeBatch(batch: readonly IncomingPicture[], judge: ReturnType<typeof arrivalsTo>): Promise<void> {
    const prepared = await preparePictures(batch);
    task.signal.throwIfAborted();
    const fresh: NewPicture[] = [];
    const filled = new Map<number, PictureFields>();
    for (const [i, result] of prepared.entries()) {
      const { image, ...fields } = batch[i];
      if ('problem' in result) {
        stored.problems.push({ file: fields.name, message: result.problem });
        continue;
      }
      const verdict = judge({ ...fields, hash: result.hash });
      if (verdict.kind === 'new') fresh.push({ ...fields, ...result, blob: image });
      else stored[verdict.kind === 'copy' ? 'copies' : 'known']++;
      if (verdict.kind === 'labelled') stored.labelled++;
      if (verdict.kind === 'differs')
        for (const picture of verdict.pictures) differing.set(picture.id, { picture, fields: verdict.fields });
      if ('id' in verdict && Object.keys(verdict.fields).length > 0)
        filled.set(verdict.id, { ...filled.get(verdict.id), ...verdict.fields });
    }
    await change({ pictures: filled });
    if (fresh.length > 0) {
      task.signal.throwIfAborted();
      const importLeft = stored.left - prepared.length || undefined;
      const { added } = await write(
        (projectId) => addPictures(projectId, fresh, importLeft),
        ({ project, pictures }, written) => ({
          project: { ...project, importLeft },
          pictures: [...pictures, ...written.added],
        }),
      );
      dismissStorageNotice();
      for (const { id } of added) undoing.set(id, { removed: true });
      stored.added += added.length;
      stored.unlabelled += added.filter(({ levelId }) => !levelId).length;
    }
    stored.left -= prepared.length;
  }

  async function settleDifferences(): Promise<void> {
    const { project } = useProject.getState();
    const rows = [...differing.values()].map((row) => ({
      ...row,
      from: labelText(project, row.picture),
      to: labelText(project, row.fields),
    }));
    if (rows.length === 0 || !(await askWhichToKeep(rows, task.signal))) return;
    await change({ pictures: new Map(rows.map(({ picture, fields }) => [picture.id, fields])) });
    stored.relabelled = rows.length;
  }

  /** A new level stays only if the import brought some picture to a new level, and no refused label alone asked for it. */
  async function dropUnusedLevels(): Promise<void> {
    const used = new Set(keptPictures().map(({ levelId }) => levelId));
    const refused = new Set([...differing.values()].map(({ fields }) => fields.levelId));
    const fresh = useProject
      .getState()
      .project.levels.filter(({ id }) => !before.levels.some((level) => level.id === id));
    const some = fresh.some(({ id }) => used.has(id));
    const dropped = new Set(fresh.flatMap(({ id }) => (!used.has(id) && (!some || refused.has(id)) ? id : [])));
    if (dropped.size === 0) return;
    const rest = some ? {} : { unit: before.unit, orderGuessed: before.orderGuessed };
    await commit({ project: (project) => ({ ...rest, levels: project.levels.filter(({ id }) => !dropped.has(id)) }) });
    if (!some) restoreLevels = undefined;
  }

  const failed = (error: unknown): void => void (task.signal.aborted || notify(error));
  const isOpen = (): boolean => useProject.getState().project.id === before.id;
  async function storeAll(): Promise<void> {
    const judge = arrivalsTo(useProject.getState());
    try {
      while (stored.left > 0) {
        const done = incoming.length - stored.left;
        task.report('Adding pictures', done, incoming.length);
        await storeBatch(incoming.slice(done, done + LARGEST_BATCH), judge);
      }
    } finally {
      const hasEnded = stored.left === 0 || task.signal.aborted;
      if (hasEnded && isOpen() && useProject.getState().project.importLeft) await commit(IMPORT_ENDED);
    }
  }
  try {
    task.signal.throwIfAborted();
    if (levels) await commit(levels);
    await whileAdding(before.id, storeAll);
    task.signal.throwIfAborted();
    await settleDifferences();
  } catch (error) {
    failed(error);
  }
  stored.kept = differing.size - stored.relabelled;
  if (levels && isOpen()) await dropUnusedLevels().catch(failed);
  if (stored.added > 0 && isOpen()) await change(renameNamesakes(keptPictures())).catch(failed);
  if (undoing.size > 0 && isOpen()) {
    const label = stored.added > 0 ? `adding ${counted(stored.added, 'picture')}` : 'the labels from the files';
    stored.step = { label, change: { project: restoreLevels, pictures: undoing } };
    remember(stored.step);
    // Asked for only now that there is something to lose, since some browsers put the question to the user.
    navigator.storage?.persist?.().catch(() => undefined);
  }
  return stored;
}
