/** A model's answers for many pictures, as the studio's views want them. */
import { grade, type GradeOptions, type Model, type NamedPicture, type Prediction, type Problem } from '../../ordinal';
import type { OnProgress } from '../progress';
import type { LabelledItem } from '../project/labels';
import type { Item, Run } from '../project/records';
import { readFile } from '../store/files';

export interface Answers<Item> {
  answers: (Item & { prediction: Prediction })[];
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
      if (problem === undefined) answers.push({ ...picture, prediction: predictions[0] });
      else problems.push({ file: picture.name, message: problem });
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
  const byHash = known.get(model) ?? new Map<string, Prediction>();
  known.set(model, byHash);
  return byHash;
}

/** The picture is read as it was in that model's run. */
export async function predictStored(
  model: Model,
  { settings }: Pick<Run, 'settings'>,
  { hash }: Pick<Item, 'hash'>,
): Promise<Prediction> {
  const prediction =
    knownTo(model).get(hash) ?? (await model.predict(await readFile(hash), { cropped: settings.cropped }));
  knownTo(model).set(hash, prediction);
  return prediction;
}

export async function predictAllStored(
  model: Model,
  { settings }: Pick<Run, 'settings'>,
  pictures: readonly LabelledItem[],
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<Answers<LabelledItem>> {
  const byHash = knownTo(model);
  const fresh = pictures
    .filter(({ hash }) => !byHash.has(hash))
    .map((picture) => ({ name: picture.name, image: () => readFile(picture.hash), picture }));
  const { answers, problems, left } = await predictAll(model, fresh, { cropped: settings.cropped, signal }, (done) =>
    onProgress(pictures.length - fresh.length + done, pictures.length),
  );
  for (const { picture, prediction } of answers) byHash.set(picture.hash, prediction);
  return {
    answers: pictures.flatMap((picture) => {
      const prediction = byHash.get(picture.hash);
      return prediction ? [{ ...picture, prediction }] : [];
    }),
    problems,
    left: left.map(({ picture }) => picture),
  };
}
