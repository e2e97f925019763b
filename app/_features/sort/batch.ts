/** What one grading gave: the project's pictures, or files that are never stored. */
import { readSamples, type Grade, type Prediction, type Problem, type Scale } from '@/lib/ordinal';
import { withoutEnding } from '@/lib/ordinal/basics';
import {
  sourceOf,
  loadDelivery,
  nameOf,
  predictAll,
  predictAllStored,
  type LabelledItem,
  type ModelInUse,
  type OnProgress,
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
    const graded = answers.map(({ id, name, hash, region, prediction }) => {
      return {
        key: id,
        name: region ? `${withoutEnding(name)} box ${id}.jpg` : name,
        source: sourceOf({ hash, region }),
        prediction,
      };
    });
    const asked = new Set(pictures.map(({ id }) => id));
    return { by, scale: by.model.scale, run, asked, pictures: graded, problems, left: left.map(({ name }) => name) };
  };
}

export function fileGrader(by: ModelInUse, files: readonly File[]): Grader {
  return async (signal, report) => {
    const read = await readSamples(files, { labels: { from: 'none' }, signal });
    const { answers, problems, left } = await predictAll(by.model, read.unlabelled, { signal }, report);
    const { sidecarFinder, ownRating } = await loadDelivery();
    const byPath = new Map(files.map((file) => [filePath(file), file]));
    const findSidecar = sidecarFinder([...byPath.keys()]);
    const graded: GradedPicture[] = [];
    for (const [key, { name, image, prediction, objects }] of answers.entries()) {
      const sidecar = byPath.get(findSidecar(name) ?? '');
      graded.push({
        key,
        name,
        source: image,
        prediction,
        objects,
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
