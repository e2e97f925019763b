/** A model's answers for many pictures, on a pool of workers. */
import type { EvaluateOptions, Grade, GradeOptions, LabelledPicture, Model, NamedPicture } from '../api';
import { abortable } from '../hosts/abortable';
import { checkJobs, inOrder, Pool } from '../hosts/pool';
import { evaluatePredictions, scoredSamples } from '../inference/evaluate';
import { refuse } from '../math/errors';
import { isUnfamiliar } from '../math/novelty';
import type { Evaluation, Prediction } from '../math/types';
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
  { faces, cropped, jobs: asked, signal }: GradeOptions = {},
): AsyncGenerator<Grade<Item>> {
  signal?.throwIfAborted();
  // Workers on WebGL would only share its one GPU.
  const jobs = Math.min(checkJobs(asked), model.backend === 'wasm' ? Infinity : 1);
  const ending = new AbortController();
  const copies: Promise<Model>[] = [];
  const open = (): Promise<Model> => (copies[copies.length] = copyOnOwnWorker(model, ending.signal));
  const pool = new Pool(model, { jobs, tasksEach: PICTURES_A_WORKER, open });
  const grades = inOrder(pictures, jobs, (picture) =>
    pool.run((worker) => gradeOn(worker, picture, { faces, cropped })),
  );
  try {
    for (let next; !(next = await abortable(grades.next(), signal)).done;) yield next.value;
  } finally {
    pool.close();
    ending.abort();
    for (const copy of copies) copy.then(({ dispose }) => dispose()).catch(() => undefined);
    grades.return(undefined).catch(() => undefined);
  }
}

/** The model's figures on labelled pictures, whose levels are on its own scale. */
export async function evaluateModel(
  model: Model,
  samples: readonly LabelledPicture[],
  { onProgress, onProblem, onPrediction, ...options }: EvaluateOptions = {},
): Promise<Evaluation> {
  const count = model.scale.levels.length;
  const stray = samples.find(({ level }) => !Number.isInteger(level) || level < 0 || level >= count);
  if (stray) refuse(`${stray.name} has the level ${stray.level}, but the model's are 0 to ${count - 1}.`);
  const answers: (LabelledPicture & { prediction: Prediction })[] = [];
  let done = 0;
  let firstProblem = '';
  for await (const { picture, predictions, problem } of grade(model, samples, { ...options, faces: false })) {
    if (problem === undefined) {
      answers.push({ ...picture, prediction: predictions[0] });
      onPrediction?.(picture, predictions[0]);
    } else onProblem?.({ file: picture.name, message: problem });
    firstProblem ||= problem ?? '';
    onProgress?.({ done: ++done, total: samples.length });
  }
  if (answers.length === 0) refuse(`There is no picture to evaluate on. ${firstProblem}`.trim());
  const unfamiliar = scoredSamples(model.scale, answers).filter(({ prediction }) => isUnfamiliar(prediction)).length;
  return { ...evaluatePredictions(model, answers), unfamiliar };
}
