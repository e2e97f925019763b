/** The slow steps of a delivery. */
import { session } from '@/app/_state/studio';
import type { Problem } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import {
  embedPictures,
  embedProject,
  fileOf,
  isUnplaced,
  itemsOf,
  loadDelivery,
  type Graded,
  type OnProgress,
  type Sorted,
} from '@/lib/studio';
import { download, fileName } from '@/lib/ui/download';
import type { Batch, GradedPicture } from './batch';

/** Only Chromium has it. */
export const folderPicker = (): ((options: { mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>) | undefined =>
  (globalThis as { showDirectoryPicker?: ReturnType<typeof folderPicker> }).showDirectoryPicker?.bind(globalThis);

/** By the pictures' keys, a number that near-identical ones share. */
export async function findBursts(
  { run, pictures }: Batch,
  signal: AbortSignal,
  report: OnProgress,
): Promise<Map<number, number>> {
  const { project, durable } = session.state.getState();
  const options = {
    signal,
    scenes: true,
    onProgress: ({ done, total }: { done: number; total: number }) => report(done, total),
  };
  const stored = run && itemsOf(session.contents);
  const files = pictures.flatMap(({ name, source }) => (typeof source === 'string' ? [] : { name, image: source }));
  const { scenes = [] } = await (stored
    ? embedProject(project, stored, { ...options, durable })
    : embedPictures(files, { ...options, backend: project.settings.backend }));
  const keys = stored?.map(({ id }) => id) ?? pictures.map(({ key }) => key);
  return new Map(keys.map((key, row) => [key, scenes[row]]));
}

export interface Delivered {
  text: string;
  /** How many pictures keep a rating that Rung did not write. */
  kept: number;
  problems: Problem[];
}

export interface DeliveryRequest {
  title: string;
  pictures: readonly (GradedPicture & Sorted<Graded>)[];
  /** By level. The last folder is for the unplaced pictures, which get no stars. */
  folders?: readonly string[];
  stars?: readonly number[];
  replacesOneStar: boolean;
  /** Without it, they come as a zip. */
  into?: FileSystemDirectoryHandle;
}

export async function deliver(
  { title, pictures, folders, stars, replacesOneStar, into }: DeliveryRequest,
  signal: AbortSignal,
  report: OnProgress,
): Promise<Delivered> {
  const { copiesOf, writeInto, zipOf } = await loadDelivery();
  const originals = pictures.map((picture) => {
    const { name, source, sidecar, level } = picture;
    return {
      name,
      sidecar,
      replacesOneStar,
      file: () => fileOf(source),
      folder: folders?.at(isUnplaced(picture) ? -1 : level),
      stars: isUnplaced(picture) ? undefined : stars?.[level],
    };
  });
  const problems: Problem[] = [];
  let copied = { count: 0, kept: 0 };
  const copies = copiesOf(
    originals,
    (problem) => problems.push(problem),
    (now) => report((copied = now).count, originals.length),
  );
  if (into) {
    const folder = await writeInto(into, `${title} sorted`, copies, signal);
    return {
      text: `Saved ${counted(copied.count, 'picture')} in “${folder}”, inside “${into.name}”.`,
      kept: copied.kept,
      problems,
    };
  }
  const name = fileName(title, '-sorted.zip');
  download(await zipOf(copies, signal), name);
  return { text: `${name} holds ${counted(copied.count, 'picture')}.`, kept: copied.kept, problems };
}
