/** A model's answers for many pictures, as the studio's views want them. */
import {
  grade,
  type Box,
  type Grade,
  type GradeOptions,
  type Model,
  type NamedPicture,
  type Prediction,
  type Problem,
} from '../../ordinal';
import { clipped, fractionsOf, noObject, refuse } from '../../ordinal/basics';
import type { OnProgress } from '../progress';
import { sourceOf } from '../project/boxes';
import type { Item as StoredItem, Run } from '../project/records';
import { readFile } from '../store/files';
import { readPreview } from '../worker/client';

/** Proposals are found on a copy with this longer side, in pixels. */
const FINDING_SIDE = 2400;

type Stored = Pick<StoredItem, 'name' | 'hash' | 'region'>;

export interface Answers<Item> {
  /** A model of objects gives them all, and the largest is the picture's `prediction`. */
  answers: (Item & { prediction: Prediction; objects?: Grade['predictions'] })[];
  problems: Problem[];
  /** Those that were not reached before a stop. */
  left: Item[];
}

/** A picture that is refused is listed and the rest go on. After an abort it gives what it has so far. */
export async function predictAll<Item extends NamedPicture>(
  model: Model,
  items: readonly Item[],
  options: GradeOptions,
  onProgress: OnProgress,
): Promise<Answers<Item>> {
  const { answers, problems }: Omit<Answers<Item>, 'left'> = { answers: [], problems: [] };
  try {
    for await (const { picture, predictions, problem } of grade(model, items, options)) {
      const [prediction] = predictions;
      if (predictions.length > 0)
        answers.push({ ...picture, prediction, ...(prediction.box && { objects: predictions }) });
      else problems.push({ file: picture.name, message: problem ?? noObject(picture.name).message });
      onProgress(answers.length + problems.length, items.length);
    }
  } catch (error) {
    if (!options.signal?.aborted) throw error;
  }
  return { answers, problems, left: items.slice(answers.length + problems.length) };
}

/** Each of the project's pictures goes through a model only once. */
const known = new WeakMap<Model, Map<string, Prediction>>();

function knownTo(model: Model): Map<string, Prediction> {
  const bySource = known.get(model) ?? new Map<string, Prediction>();
  known.set(model, bySource);
  return bySource;
}

/** `picture` is read as it was in that model's run. */
export async function predictStored(model: Model, run: Pick<Run, 'settings'>, picture: Stored): Promise<Prediction> {
  const { answers, problems } = await predictAllStored(model, run, [picture], undefined, () => undefined);
  return answers.at(0)?.prediction ?? refuse(problems[0].message);
}

export async function predictAllStored<Item extends Stored>(
  model: Model,
  { settings }: Pick<Run, 'settings'>,
  pictures: readonly Item[],
  signal: AbortSignal | undefined,
  onProgress: OnProgress,
): Promise<Answers<Item>> {
  const bySource = knownTo(model);
  const fresh = pictures
    .filter((picture) => !bySource.has(sourceOf(picture)))
    .map((picture) => ({
      name: picture.name,
      image: () => readFile(picture.hash),
      regions: picture.region && [picture.region],
      picture,
    }));
  const { answers, problems, left } = await predictAll(model, fresh, { cropped: settings.cropped, signal }, (done) =>
    onProgress(pictures.length - fresh.length + done, pictures.length),
  );
  for (const { picture, prediction } of answers) bySource.set(sourceOf(picture), prediction);
  return {
    answers: pictures.flatMap((picture) => {
      const prediction = bySource.get(sourceOf(picture));
      return prediction ? [{ ...picture, prediction }] : [];
    }),
    problems,
    left: left.map(({ picture }) => picture),
  };
}

/** The objects that a model finds on a stored picture, with their regions. */
export async function findStored(model: Model, hash: string): Promise<{ region: Box; prediction: Prediction }[]> {
  const preview = await readPreview(hash, FINDING_SIDE);
  const objects = await model.predictObjects(preview.blob);
  return objects.map((prediction) => ({ prediction, region: clipped(fractionsOf(prediction.box, preview)) }));
}
