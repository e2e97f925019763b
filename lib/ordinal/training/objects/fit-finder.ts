/** Learns to find objects from pictures on which all of them have a box. */
import type { Device } from '../../backends/device';
import { boxesOf, type Found } from '../../finders/objects/cells';
import type { Raster } from '../../images/raster';
import { areaOf } from '../../math/boxes';
import { f1Of, findingOf } from '../../math/finding';
import { refuse } from '../../math/errors';
import { best, clamp, mean, quantile, range } from '../../math/numbers';
import { seeded, type Random } from '../../math/random';
import { Moments, standardise, type Standard } from '../../math/standardise';
import type { Box, Finding } from '../../math/types';
import type { Grid, OwnBackbone } from '../../models/backbone';
import { CELL, CELL_NUMBERS, type ObjectModel } from '../../models/object-network';
import type { Recipe } from '../recipe';
import { Learner } from './learner';
import { lossGradient, targetsOf } from './loss';
import { MapNetwork, varied, type Boxed } from './maps';

/** The input is large enough for this share of the objects to have so many pixels a side. */
const SIDE = { least: 160, most: 768, share: 0.9, pixels: 36 };
/** Each step learns from so many windows, of at most so many cells a side. */
const BATCH = 8;
const WINDOW = 12;
const RATE = 0.08;
const WARM_UP = 0.1;
/** After the held-out pictures have set the threshold, all the pictures teach for this share of the steps and the rate again. */
const ENDING = 0.3;
const DROPOUT = 0.2;
/** The threshold without evidence, and what it costs in F1 to lie 0.1 from it, with one held-out object. */
const USUAL = { threshold: 0.35, cost: 0.5 };
const THRESHOLDS = range(21).map((step) => 0.2 + step / 40);

export interface FinderJob {
  readonly device: Device;
  readonly backbone: OwnBackbone;
  readonly recipe: Recipe['finder'];
  readonly side: number;
  readonly seed: number;
  readonly count: number;
  /** Each at the finder's input size. */
  readonly pictures: AsyncIterable<Boxed<Raster> & { readonly isHeldOut: boolean; readonly hash: string }>;
  onProgress(stage: 'features' | 'head', done: number, total: number): void;
}

export interface FittedFinder {
  readonly model: ObjectModel;
  /** By hash, what it found on the held-out pictures before it had learned from them. */
  readonly heldOut: ReadonlyMap<string, { found: Box[]; truths: readonly Box[] }>;
  readonly finding?: Finding;
}

export function finderSide(boxes: readonly Box[]): number {
  const small = Math.sqrt(quantile(boxes.map(areaOf), 1 - SIDE.share));
  return 2 * CELL * Math.round(clamp(SIDE.pixels / small, SIDE.least, SIDE.most) / (2 * CELL));
}

interface Example extends Grid {
  readonly targets: Float32Array;
  readonly isHeldOut: boolean;
}

/** A square of an example's cells. What lies beyond a small one is zeros. */
function copyWindow(
  from: Example,
  into: Record<'values' | 'targets', Float32Array>,
  side: number,
  place: number,
  random: Random,
): void {
  const [left, top] = [from.width, from.height].map((length) =>
    // Windows are drawn beyond the edges and then pushed in, so that the edges are seen as often as the middle.
    clamp(Math.floor(random() * (length + 1) - side / 2), 0, Math.max(0, length - side)),
  );
  for (const key of ['values', 'targets'] as const) {
    const depth = from[key].length / (from.width * from.height);
    for (let row = 0; row < Math.min(side, from.height); row++) {
      const start = ((top + row) * from.width + left) * depth;
      const cells = from[key].subarray(start, start + Math.min(side, from.width) * depth);
      into[key].set(cells, (place * side + row) * side * depth);
    }
  }
}

async function teach(
  learner: Learner,
  examples: readonly Example[],
  { steps, rate, random, onStep }: { steps: number; rate: number; random: Random; onStep: () => void },
): Promise<void> {
  const depth = examples[0].values.length / areaOf(examples[0]);
  const side = Math.min(WINDOW, Math.max(...examples.flatMap(({ width, height }) => [width, height])));
  const cells = BATCH * side ** 2;
  const batch = { values: new Float32Array(cells * depth), targets: new Float32Array(cells * CELL_NUMBERS) };
  for (let step = 0; step < steps; step++) {
    for (const values of Object.values(batch)) values.fill(0);
    for (let place = 0; place < BATCH; place++) {
      copyWindow(examples[Math.floor(random() * examples.length)], batch, side, place, random);
      for (const channel of range(Math.round(DROPOUT * depth)).map(() => Math.floor(random() * depth)))
        for (let cell = place * side ** 2; cell < (place + 1) * side ** 2; cell++)
          batch.values[cell * depth + channel] = 0;
    }
    const along = (step + 0.5) / steps;
    const size = rate * Math.min(along / WARM_UP, (1 - along) / (1 - WARM_UP));
    await learner.step({ width: side, height: side, values: batch.values }, size, (outputs) =>
      lossGradient(outputs, batch.targets),
    );
    onStep();
  }
}

function standardOf(examples: readonly Grid[], depth: number): Standard {
  const moments = new Moments(depth);
  for (const { values } of examples)
    for (let at = 0; at < values.length; at += 7 * depth) moments.add(values.subarray(at, at + depth));
  return moments.standard();
}

function thresholdFor(pictures: readonly { votes: Found[]; truths: readonly Box[] }[]): number {
  const objects = pictures.flatMap(({ truths }) => truths).length;
  const f1At = (threshold: number): number =>
    f1Of(pictures.map(({ votes, truths }) => ({ truths, found: above(votes, threshold) })));
  const costOf = (threshold: number): number =>
    (USUAL.cost * ((threshold - USUAL.threshold) / 0.1) ** 2) / (1 + objects);
  return best(THRESHOLDS, (threshold) => costOf(threshold) - f1At(threshold));
}

function above(votes: readonly Found[], threshold: number): Box[] {
  return votes.flatMap(({ box, confidence }) => (confidence >= threshold ? box : []));
}

export async function fitFinder(job: FinderJob): Promise<FittedFinder> {
  const { device, backbone, recipe, side, count } = job;
  const random = seeded(job.seed, 28);
  const network = new MapNetwork(device.kernels, backbone);
  const examples: Example[] = [];
  const tested: (Boxed<Example> & { hash: string })[] = [];
  const sides: number[] = [];
  let done = 0;
  try {
    for await (const { hash, isHeldOut, ...plain } of job.pictures) {
      const views =
        Math.floor(++done * Math.max(1, recipe.views / count)) -
        Math.floor((done - 1) * Math.max(1, recipe.views / count));
      for (let view = 0; view < views; view++) {
        const isPlain = view === 0 && (isHeldOut || views > 1 || random() < 0.5);
        const { picture, boxes } = isPlain ? plain : varied(plain, random);
        const maps = await network.mapsOf(picture);
        const example = { ...maps, targets: targetsOf(boxes, maps), isHeldOut };
        examples.push(example);
        if (isPlain && isHeldOut) tested.push({ picture: example, boxes, hash });
        sides.push(...boxes.map((box) => Math.log(areaOf(box) * areaOf(maps)) / 2));
      }
      job.onProgress('features', done, count);
    }
  } finally {
    network.dispose();
  }
  const fitted = examples.filter(({ isHeldOut }) => !isHeldOut);
  if (fitted.length === 0 || sides.length === 0)
    refuse('Too few of the pictures with boxes could be read to learn where objects are.');
  const standard = standardOf(examples, examples[0].values.length / areaOf(examples[0]));
  for (const { values } of examples) values.set(standardise(values, standard));

  // A read from the GPU at every step would cost more than the step.
  const learner = new Learner(await device.forSmallWork(), network.channels, mean(sides), random);
  const ending = tested.length > 0 ? Math.round(ENDING * recipe.steps) : 0;
  let steps = 0;
  const onStep = (): void => job.onProgress('head', ++steps, recipe.steps + ending);
  try {
    await teach(learner, fitted, { steps: recipe.steps, rate: RATE, random, onStep });
    const results = [];
    for (const { picture, boxes, hash } of tested)
      results.push({ hash, truths: boxes, votes: boxesOf(await learner.cellsOf(picture), THRESHOLDS[0]) });
    const threshold = thresholdFor(results);
    const heldOut = new Map(
      results.map(({ hash, truths, votes }) => [hash, { truths, found: above(votes, threshold) }]),
    );
    await teach(learner, examples, { steps: ending, rate: ENDING * RATE, random, onStep });
    const model = { backbone, side, threshold, weights: await learner.weights(standard) };
    return { model, heldOut, finding: heldOut.size > 0 ? findingOf([...heldOut.values()]) : undefined };
  } finally {
    learner.dispose();
  }
}
