/** Saves arriving pictures into the open project, a batch at a time. */
import { commit, remember } from '@/app/_state/edits';
import { notify } from '@/app/_state/notices';
import { keptPictures, useProject, type Step } from '@/app/_state/project';
import { write } from '@/app/_state/saving';
import { LIMITS, RungError, type Problem } from '@/lib/ordinal';
import {
  addPictures,
  invertChange,
  preparePictures,
  type Change,
  type NewPicture,
  type PictureFields,
  type ProjectPicture,
} from '@/lib/studio';
import { grouped } from '@/lib/ordinal/wording';
import type { Task } from './tasks';

export interface IncomingPicture extends Omit<PictureFields, 'removed'> {
  name: string;
  image: Blob;
}

export interface Stored {
  added: number;
  /** Pictures that were here without a label, and now have one. */
  labelled: number;
  /** Pictures that were here already. */
  known: number;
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

/**
 * A file that the project has under the same name is not added again, so an import that was cut off can simply be
 * repeated. If it comes with another label it is added, and the gallery flags the conflict.
 */
export async function savePictures(incoming: readonly IncomingPicture[], task: Task, levels?: Change): Promise<Stored> {
  const present = new Map<string, ProjectPicture[]>();
  for (const picture of keptPictures()) {
    const key = picture.hash + picture.name;
    present.set(key, [...(present.get(key) ?? []), picture]);
  }
  checkPictureCount(keptPictures(), incoming);
  const restoreLevels = levels && invertChange(useProject.getState(), levels).project;
  const undoing = new Map<number, PictureFields>();
  const stored: Stored = { added: 0, labelled: 0, known: 0, left: incoming.length, problems: [] };

  async function storeBatch(batch: readonly IncomingPicture[]): Promise<void> {
    const prepared = await preparePictures(batch);
    task.signal.throwIfAborted();
    const fresh: NewPicture[] = [];
    const labels = new Map<number, PictureFields>();
    prepared.forEach((result, i) => {
      const { name, image, ...fields } = batch[i];
      if ('problem' in result) return stored.problems.push({ file: name, message: result.problem });
      const same = present.get(result.hash + name) ?? [];
      if (same.some(({ levelId }) => levelId === fields.levelId || !fields.levelId)) return stored.known++;
      const bare = same.find(({ id, levelId }) => !levelId && !undoing.has(id) && !labels.has(id));
      return bare ? labels.set(bare.id, fields) : fresh.push({ ...fields, ...result, name, blob: image });
    });
    const former = invertChange(useProject.getState(), { pictures: labels.size > 0 ? labels : undefined }).pictures;
    if (labels.size > 0) await commit({ pictures: labels });
    former?.forEach((fields, id) => undoing.set(id, fields));
    stored.labelled += labels.size;
    if (fresh.length > 0) {
      task.signal.throwIfAborted();
      const { added } = await write(
        (projectId) => addPictures(projectId, fresh),
        ({ pictures }, written) => ({ pictures: [...pictures, ...written.added] }),
      );
      for (const { id } of added) undoing.set(id, { removed: true });
      stored.added += added.length;
    }
    stored.left -= prepared.length;
  }

  const projectId = useProject.getState().project.id;
  try {
    task.signal.throwIfAborted();
    if (levels) await commit(levels);
    while (stored.left > 0) {
      const done = incoming.length - stored.left;
      task.report('Adding pictures', done, incoming.length);
      await storeBatch(incoming.slice(done, done + LARGEST_BATCH));
    }
  } catch (error) {
    if (!task.signal.aborted) notify(error);
  }
  if (undoing.size > 0 && useProject.getState().project.id === projectId) {
    stored.step = { label: 'adding pictures', change: { project: restoreLevels, pictures: undoing } };
    remember(stored.step);
    // Asked for only now that there is something to lose, since some browsers put the question to the user.
    navigator.storage?.persist?.().catch(() => undefined);
  }
  return stored;
}
