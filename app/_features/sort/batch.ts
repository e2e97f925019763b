/** What one grading gave: the project's pictures, or files that are never stored. */
import { notify } from '@/app/_state/studio';
import { readSamples, type Grade, type Prediction, type Problem, type Scale } from '@/lib/ordinal';
import { isLitter, LIMITS, withoutEnding } from '@/lib/ordinal/basics';
import {
  sourceOf,
  loadDelivery,
  loadFormats,
  nameOf,
  predictAll,
  predictAllStored,
  type LabelledItem,
  type ModelInUse,
  type OnProgress,
  type PictureColumns,
  type PictureSource,
  type Run,
} from '@/lib/studio';
import { filePath } from '@/lib/ui/file-path';

export interface GradedPicture {
  /** A project picture's id, or a file's place among the files. */
  key: number;
  name: string;
  source: PictureSource;
  prediction: Prediction;
  /** For a file and a model of objects: all of them. The `prediction` is the largest one's. */
  objects?: Grade['predictions'];
  /** For a box of the project's: the name of its picture. */
  file?: string;
  /** The cells of its row in a table, by heading. */
  columns?: Record<string, string>;
  sidecar?: Blob;
  /** The stars that a person has given the file, or −1 where they have rejected it. */
  ownStars?: number;
}

export interface Batch {
  by: ModelInUse;
  scale: Scale;
  /** For the project's pictures: the run that graded them. */
  run?: Run;
  /** And the ids of the items that it was asked for. */
  asked?: ReadonlySet<number>;
  pictures: readonly GradedPicture[];
  problems: readonly Problem[];
  /** The names of those that were not reached before a stop. */
  left: readonly string[];
}

export type Grader = (signal: AbortSignal, report: OnProgress) => Promise<Batch>;

export function projectGrader(by: ModelInUse, run: Run, pictures: readonly LabelledItem[]): Grader {
  return async (signal, report) => {
    const { answers, problems, left } = await predictAllStored(by.model, run, pictures, signal, report);
    const graded = answers.map(({ id, name, hash, region, subject, columns, prediction }) => {
      return {
        key: id,
        name: region ? `${withoutEnding(name)} box ${id}.jpg` : name,
        source: sourceOf({ hash, region }),
        prediction,
        file: name,
        columns: { ...(subject && { subject }), ...columns },
      };
    });
    const asked = new Set(pictures.map(({ id }) => id));
    return { by, scale: by.model.scale, run, asked, pictures: graded, problems, left: left.map(({ name }) => name) };
  };
}

/** The tables that were chosen with the pictures, or lie in their folder or zip. One there that is about others is no fault. */
async function columnsAmong(files: readonly File[], names: string[]): Promise<PictureColumns['columnsOf']> {
  const { readPictureColumns, TABLE_ENDING, ZIP_ENDING, listZip } = await loadFormats();
  const found = await Promise.allSettled(
    files.map(async (file) => {
      const path = filePath(file);
      if (!ZIP_ENDING.test(path)) return TABLE_ENDING.test(path) ? [{ path, blob: file as Blob }] : [];
      const entries = (await listZip(file, path)).filter(({ name }) => TABLE_ENDING.test(name) && !isLitter(name));
      return Promise.all(
        entries.map(async (entry) => ({ path: entry.name, blob: await entry.blob(LIMITS.tableBytes) })),
      );
    }),
  );
  const tables = found.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const passOver = ({ file, message }: Problem): unknown =>
    files.some(({ name, webkitRelativePath }) => name === file && !webkitRelativePath) && notify(message);
  return (await readPictureColumns(names.length > 0 ? tables : [], names, { passOver })).columnsOf;
}

export function fileGrader(by: ModelInUse, files: readonly File[]): Grader {
  return async (signal, report) => {
    const read = await readSamples(files, { labels: { from: 'none' }, signal });
    const { answers, problems, left } = await predictAll(by.model, read.unlabelled, { signal }, report);
    const { sidecarFinder, ownRating } = await loadDelivery();
    const byPath = new Map(files.map((file) => [filePath(file), file]));
    const findSidecar = sidecarFinder([...byPath.keys()]);
    const columnsOf = await columnsAmong(
      files,
      read.unlabelled.map(({ name }) => name),
    );
    const graded: GradedPicture[] = [];
    for (const [key, { name, image, predictions }] of answers.entries()) {
      const [prediction] = predictions;
      const sidecar = byPath.get(findSidecar(name) ?? '');
      graded.push({
        key,
        name,
        source: image,
        prediction,
        objects: prediction.box && predictions,
        columns: columnsOf(name),
        sidecar,
        ownStars: await ownRating(image, sidecar),
      });
    }
    const { scale } = by.model;
    return {
      by,
      scale,
      pictures: graded,
      problems: [...read.problems, ...problems],
      left: left.map(({ name }) => name),
    };
  };
}

/** A run's model is loaded anew each time that it is put in use. */
export function olderModelName({ by }: Batch, current?: ModelInUse): string | undefined {
  const isSame =
    by.origin.kind === 'run' && current?.origin.kind === 'run'
      ? by.origin.run.id === current.origin.run.id
      : by.model === current?.model;
  return isSame ? undefined : nameOf(by.origin);
}
