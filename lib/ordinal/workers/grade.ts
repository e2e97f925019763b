/** A model's answers for many pictures, on a pool of workers. */
import { prepareNative } from '#host';
import type { EvaluateOptions, Grade, GradeOptions, LabelledPicture, Model, NamedPicture } from '../api';
import { abortable } from '../hosts/abortable';
import { checkJobs, inOrder, Pool } from '../hosts/pool';
import { evaluatePredictions, scoredSamples } from '../inference/evaluate';
import { findingOf } from '../math/finding';
import { noObject, refuse } from '../math/errors';
import { groupBy } from '../math/lists';
import { checkRegion } from '../math/limits';
import { isUnfamiliar } from '../math/novelty';
import type { Box, Evaluation, Prediction } from '../math/types';
import { copyOnOwnWorker, gradeOn } from './model';

/** A worker takes about as long to start as this many pictures take to grade. */
const PICTURES_A_WORKER = 16;

/**
 * A grade for each picture, in their order. Pictures are taken only as the work needs them, so there may be any number.
 * One that is refused gets a `problem`, and the rest go on.
 */
export async function* grade<Item extends NamedPicture>(
  model: Model,
  pictures: Iterable<Item> | AsyncIterable<Item>,
  { faces, cropped, jobs: asked, native, signal }: GradeOptions = {},
): AsyncGenerator<Grade<Item>> {
  signal?.throwIfAborted();
  // Workers on WebGL would only share its one GPU.
  const jobs = Math.min(checkJobs(asked), model.backend === 'wasm' ? Infinity : 1);
  if (native) prepareNative();
  const ending = new AbortController();
  const copies: Promise<Model>[] = [];
  const open = (): Promise<Model> => (copies[copies.length] = copyOnOwnWorker(model, ending.signal, native));
  const pool = new Pool(native ? await open() : model, { jobs, tasksEach: PICTURES_A_WORKER, open });
  const running = new Set<Promise<unknown>>();
  const grades = inOrder(pictures, jobs, (picture) =>
    pool.run((worker) => {
      const task = gradeOn(worker, picture, { faces, cropped });
      running.add(task);
      return task.finally(() => running.delete(task));
    }),
  );
  try {
    for (let next; !(next = await abortable(grades.next(), signal)).done;) yield next.value;
  } finally {
    pool.close();
    // Node aborts if a worker is ended while it is in native code.
    if (native) await Promise.allSettled([...copies, ...running]);
    ending.abort();
    for (const copy of copies) copy.then(({ dispose }) => dispose()).catch(() => undefined);
    grades.return(undefined).catch(() => undefined);
  }
}

/** The boxes of one picture are read together. */
function picturesOf(samples: readonly LabelledPicture[]): (NamedPicture & { own: LabelledPicture[] })[] {
  for (const { name, region } of samples) if (region) checkRegion(region, `A box of ${name}`);
  return [...groupBy(samples, (sample) => (sample.region ? sample.name : { sample })).values()].map((own) => {
    const [{ name, image, region }] = own;
    return { name, image, own, regions: region && own.map((sample) => sample.region as Box) };
  });
}

/** The model's figures on labelled pictures, whose levels are on its own scale. */
export async function evaluateModel(
  model: Model,
  samples: readonly LabelledPicture[],
  { onProgress, onProblem, onPrediction, background = [], ...options }: EvaluateOptions = {},
): Promise<Evaluation> {
  const count = model.scale.levels.length;
  const stray = samples.find(({ level }) => !Number.isInteger(level) || level < 0 || level >= count);
  if (stray) refuse(`${stray.name} has the level ${stray.level}, but the model's are 0 to ${count - 1}.`);
  const answers: (LabelledPicture & { prediction: Prediction })[] = [];
  let done = 0;
  let firstProblem = '';
  const searched: { found: Box[]; truths: readonly Box[] }[] = [];
  const empty = model.objects ? background.map(({ name, image }) => ({ name, image, own: [], regions: [] })) : [];
  const grades = grade(model, [...picturesOf(samples), ...empty], { ...options, faces: false });
  for await (const { picture, predictions, found, problem: refusal } of grades) {
    const { name, own, regions } = picture;
    const problem = refusal ?? (predictions.length < own.length ? noObject(name).message : undefined);
    if (problem !== undefined) onProblem?.({ file: name, message: problem });
    for (const [i, sample] of (problem === undefined ? own : []).entries()) {
      answers.push({ ...sample, prediction: predictions[i] });
      onPrediction?.(sample, predictions[i]);
    }
    if (found && regions && !own.some(({ partial }) => partial)) searched.push({ found, truths: regions });
    firstProblem ||= problem ?? '';
    onProgress?.({ done: (done += own.length), total: samples.length });
  }
  if (answers.length === 0) refuse(`There is no picture to evaluate on. ${firstProblem}`.trim());
  const unfamiliar = scoredSamples(model.scale, answers).filter(({ prediction }) => isUnfamiliar(prediction)).length;
  return {
    ...evaluatePredictions(model, answers),
    unfamiliar,
    ...(searched.length > 0 && { finding: findingOf(searched) }),
  };
}
