/** A model's answers for many pictures. */
import { useProject } from '@/app/_state/project';
import { type Model, type Prediction, type PredictOptions, type Problem } from '@/lib/ordinal';
import { readFile, refusesPicture, type ProjectPicture } from '@/lib/ordinal/projects';

/** For the project's own pictures, which are read as they were in training. */
export function predictOptions(): PredictOptions {
  return { cropped: useProject.getState().project.settings.cropped };
}

const known = new WeakMap<Model, Map<string, Prediction>>();

/** Each of the project's pictures goes through a model only once. */
export async function predictStored(model: Model, { hash }: ProjectPicture): Promise<Prediction> {
  const byHash = known.get(model) ?? new Map<string, Prediction>();
  known.set(model, byHash);
  const prediction = byHash.get(hash) ?? (await model.predict(await readFile(hash), predictOptions()));
  byHash.set(hash, prediction);
  return prediction;
}

export interface Answers<Item> {
  answers: (Item & { prediction: Prediction })[];
  problems: Problem[];
}

/** A picture that is refused is listed and the rest go on. After an abort it gives what it has so far. */
export async function predictAll<Item extends { name: string }>(
  items: readonly Item[],
  predict: (item: Item) => Promise<Prediction>,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Answers<Item>> {
  const { answers, problems }: Answers<Item> = { answers: [], problems: [] };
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
  return { answers, problems };
}
