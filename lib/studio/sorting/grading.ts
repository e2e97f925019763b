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
import { clipped, fractionsOf, groupBy, noObject, refuse } from '../../ordinal/basics';
import type { OnProgress } from '../progress';
import { sourceOf } from '../project/boxes';
import type { Item as StoredItem, Run } from '../project/records';
import { readCopies, readFile } from '../store/files';
import { readPreview } from '../worker/client';

/** Proposals are found on a copy with this longer side, in pixels. */
const FINDING_SIDE = 2400;

type Stored = Pick<StoredItem, 'name' | 'hash' | 'region'>;

export interface Answers<Item, Answer = { prediction: Prediction }> {
  answers: (Item & Answer)[];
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
): Promise<Answers<Item, Pick<Grade, 'predictions'>>> {
  const { answers, problems }: Omit<Answers<Item, Pick<Grade, 'predictions'>>, 'left'> = { answers: [], problems: [] };
  try {
    for await (const { picture, predictions, problem } of grade(model, items, options)) {
      if (predictions.length > 0) answers.push({ ...picture, predictions });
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
  const fresh = pictures.filter((picture) => !bySource.has(sourceOf(picture)));
  const copies = await readCopies(fresh.map(({ hash }) => hash));
  // The boxes of one picture are read together.
  const files = [...groupBy(fresh, (picture) => (picture.region ? picture.hash : picture)).values()].map((own) => {
    const [{ name, hash, region }] = own;
    const regions = region && own.map((each) => each.region as Box);
    return { name, image: () => readFile(hash), copy: copies.get(hash), regions, own };
  });
  const { answers, problems, left } = await predictAll(model, files, { cropped: settings.cropped, signal }, (done) =>
    onProgress(pictures.length - fresh.length + Math.round((done * fresh.length) / files.length), pictures.length),
  );
  for (const { own, predictions } of answers)
    own.forEach((picture, i) => bySource.set(sourceOf(picture), predictions[i]));
  return {
    answers: pictures.flatMap((picture) => {
      const prediction = bySource.get(sourceOf(picture));
      return prediction ? [{ ...picture, prediction }] : [];
    }),
    problems,
    left: left.flatMap(({ own }) => own),
  };
}

/** The objects that a model finds on a stored picture, with their regions. */
export async function findStored(model: Model, hash: string): Promise<{ region: Box; prediction: Prediction }[]> {
  const preview = await readPreview(hash, FINDING_SIDE);
  const objects = await model.predictObjects(preview.blob);
  return objects.map((prediction) => ({ prediction, region: clipped(fractionsOf(prediction.box, preview)) }));
}
