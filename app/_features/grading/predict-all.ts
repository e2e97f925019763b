/** A model's answers for many pictures. */
import { type Model, type Prediction, type Problem } from '@/lib/ordinal';
import { readFile, refusesPicture, type ProjectPicture, type Run } from '@/lib/studio';

const known = new WeakMap<Model, Map<string, Prediction>>();

/** Each of the project's pictures goes through a model only once, and is read as it was in that model's run. */
export async function predictStored(
  model: Model,
  { settings }: Pick<Run, 'settings'>,
  { hash }: ProjectPicture,
): Promise<Prediction> {
  const byHash = known.get(model) ?? new Map<string, Prediction>();
  known.set(model, byHash);
  const prediction = byHash.get(hash) ?? (await model.predict(await readFile(hash), { cropped: settings.cropped }));
  byHash.set(hash, prediction);
  return prediction;
}

export interface Answers<Item> {
  answers: (Item & { prediction: Prediction })[];
  problems: Problem[];
  /** Those that were not reached before a stop. */
  left: Item[];
}

/** A picture that is refused is listed and the rest go on. After an abort it gives what it has so far. */
export async function predictAll<Item extends { name: string }>(
  items: readonly Item[],
  predict: (item: Item) => Promise<Prediction>,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Answers<Item>> {
  const { answers, problems }: Omit<Answers<Item>, 'left'> = { answers: [], problems: [] };
  for (const item of items) {
    if (signal.aborted) break;
    try {
      answers.push({ ...item, prediction: await predict(item) });
    } catch (error) {
      if (signal.aborted) break;
      if (!refusesPicture(error)) throw error;
      problems.push({ file: item.name, message: error.message });
    }
    onProgress(answers.length + problems.length);
  }
  return { answers, problems, left: items.slice(answers.length + problems.length) };
}
