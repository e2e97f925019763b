/** The border of a run: its request is checked before any picture is read, and turned into plain facts. */
import type { Preprocessing } from '../files/manifest';
import { finderSpec, type FinderSpec } from '../finders/finder';
import { costMatrix } from '../math/costs';
import { DEFAULTS } from '../math/defaults';
import { refuse } from '../math/errors';
import { groupBy } from '../math/lists';
import { checkCount, checkRegion, checkSeed, LIMITS } from '../math/limits';
import { checkScale, countLevels } from '../math/scale';
import type { Augmentation, Sample, TrainingRequest } from '../math/types';
import { RECIPES } from './recipe';

/** A run needs pictures of two levels, besides those kept for validation and testing. */
export function checkLevelsInUse(samples: readonly Sample<unknown>[], cause = ''): void {
  const used = new Set(samples.filter(({ split }) => (split ?? 'train') === 'train').map(({ level }) => level));
  if (used.size < 2)
    refuse(`Training needs pictures of at least two levels, and has pictures of ${used.size}.${cause}`);
}

function checkBoxes({ samples, backbone, region, cropped }: TrainingRequest<unknown>): void {
  const boxed = samples.find((sample) => sample.region);
  if (!boxed) return;
  if (backbone === 'faces' || region || cropped)
    refuse(
      `${boxed.name} has a box, so the model finds its objects itself. Leave out "backbone", "region" and "cropped".`,
    );
  for (const [name, own] of groupBy(samples, (sample) => sample.name)) {
    checkCount(own.length, LIMITS.boxes, `boxes in ${name}`);
    for (const sample of own)
      checkRegion(
        sample.region ?? refuse(`${name} has no box, though ${boxed.name} has. Give every sample a "region".`),
        `A box of ${name}`,
      );
  }
}

export function checkRequest(request: TrainingRequest<unknown>): void {
  const { samples, scale, metric, effort, backbone, region, inputSize, seed } = request;
  checkScale(scale);
  if (!Array.isArray(samples)) refuse('"samples" must be a list, such as the one from readSamples.');
  checkCount(samples.length, LIMITS.samples, 'samples');
  for (const { name, image, level, split } of samples) {
    if (!image) refuse(`${name} has no picture: its "image" must be a file.`);
    if (!Number.isInteger(level) || level < 0 || level >= scale.levels.length) {
      refuse(`${name} has the level ${level}, but the scale's levels are 0 to ${scale.levels.length - 1}.`);
    }
    if (!['train', 'validation', 'test'].includes(split ?? 'train')) {
      refuse(`${name} has the split "${split}". Choose train, validation or test.`);
    }
  }
  const { unlabelled = [] } = request;
  if (!Array.isArray(unlabelled) || !unlabelled.every((each: { image?: unknown } | undefined) => each?.image))
    refuse('"unlabelled" must be a list of { image }, such as the one from readSamples.');
  checkLevelsInUse(samples);
  const levels = samples.map(({ level }) => level);
  costMatrix(metric ?? DEFAULTS.metric, countLevels(levels, scale.levels.length));
  if (!Object.hasOwn(RECIPES, effort ?? DEFAULTS.effort))
    refuse(`"${effort}" is no effort. Choose quick, standard or thorough.`);
  if (!['general', 'faces'].includes(backbone ?? 'general'))
    refuse(`"${backbone}" is no backbone. Choose general or faces.`);
  if (inputSize !== undefined && !(inputSize >= 64 && inputSize <= 320))
    refuse(`The input size is ${inputSize}. Choose 64 to 320.`);
  checkSeed(seed);
  if (region) checkRegion(region, 'The region');
  checkBoxes(request);
}

/** The separate things that the option `backbone` stands for. */
interface Preset extends Pick<Preprocessing, 'view' | 'region' | 'decoding'> {
  /** The input's aspect ratio, where it does not follow the pictures'. */
  readonly aspect?: number;
  /** The site's model to start from, in place of the built-in weights. A `base` goes before both. */
  readonly startModel?: string;
  /** Whether the blend may have a large part. */
  readonly largePart: boolean;
}

type Defaulted = 'metric' | 'effort' | 'seed' | 'comparisons';

/** A request with its defaults filled in. */
export interface RunSettings
  extends
    Preset,
    Required<Pick<TrainingRequest, Defaulted>>,
    Pick<TrainingRequest, 'scale' | 'base' | 'extraBackbone' | 'inputSize'> {
  /** For the run's own pictures. The model's `view` may differ, if they are cropped already. */
  readonly finder: FinderSpec;
  readonly augmentation: Augmentation;
}

function presetOf({ backbone, region, samples }: TrainingRequest): Preset {
  if (samples.some((sample) => sample.region)) return { view: 'object', decoding: 'full', largePart: true };
  // A face may be small in its picture, so that is decoded in full. The age model has learned its features at one
  // size, and those of a large part say less.
  if (backbone === 'faces')
    return { view: 'face', decoding: 'full', aspect: 1, startModel: 'age.rung', largePart: false };
  const inside = region && { ...region, width: Math.min(1, region.width), height: Math.min(1, region.height) };
  return { view: 'frame', region: inside, decoding: 'reduced', largePart: true };
}

export function settingsOf(request: TrainingRequest): RunSettings {
  const { scale, base, extraBackbone, inputSize, cropped, comparisons = [] } = request;
  const effort = request.effort ?? DEFAULTS.effort;
  const { metric = DEFAULTS.metric, seed = DEFAULTS.seed } = request;
  const preset = presetOf(request);
  const finder = finderSpec(preset, cropped);
  const augmentation = request.augmentation ?? DEFAULTS.augmentation;
  return { ...preset, finder, augmentation, scale, base, extraBackbone, inputSize, comparisons, metric, effort, seed };
}
