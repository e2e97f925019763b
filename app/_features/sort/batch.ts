/** What one grading gave: the project's pictures, or files that are never stored. */
import { nameOf, type ModelInUse } from '@/app/_state/model';
import { readSamples, type Prediction, type Problem, type Scale } from '@/lib/ordinal';
import {
  loadFormats,
  predictAll,
  predictAllStored,
  type OnProgress,
  type PictureSource,
  type ProjectPicture,
  type Run,
} from '@/lib/studio';
import { filePath } from '@/lib/ui/file-path';

export interface GradedPicture {
  /** A project picture's id, or a file's place among the files. */
  key: number;
  name: string;
  source: PictureSource;
  prediction: Prediction;
  sidecar?: Blob;
}

export interface Batch {
  by: ModelInUse;
  scale: Scale;
  /** For the project's pictures: the run that graded them. */
  run?: Run;
  pictures: readonly GradedPicture[];
  problems: readonly Problem[];
  /** The names of those that were not reached before a stop. */
  left: readonly string[];
}

export type Grader = (signal: AbortSignal, report: OnProgress) => Promise<Batch>;

export function projectGrader(by: ModelInUse, run: Run, pictures: readonly ProjectPicture[]): Grader {
  return async (signal, report) => {
    const { answers, problems, left } = await predictAllStored(by.model, run, pictures, signal, report);
    const graded = answers.map(({ id, name, hash, prediction }) => ({ key: id, name, source: hash, prediction }));
    return { by, scale: by.model.scale, run, pictures: graded, problems, left: left.map(({ name }) => name) };
  };
}

export function fileGrader(by: ModelInUse, files: readonly File[]): Grader {
  return async (signal, report) => {
    const read = await readSamples(files, { labels: { from: 'none' }, signal });
    const { answers, problems, left } = await predictAll(by.model, read.unlabelled, { signal }, report);
    const byPath = new Map(files.map((file) => [filePath(file), file]));
    const findSidecar = (await loadFormats()).sidecarFinder([...byPath.keys()]);
    const graded = answers.map(({ name, image, prediction }, key) => {
      return { key, name, source: image, prediction, sidecar: byPath.get(findSidecar(name) ?? '') };
    });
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
