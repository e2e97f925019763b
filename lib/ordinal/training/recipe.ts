/** The settings of a run: what the caller chose, and the defaults that fill the rest. */
import { costMatrix } from '../math/costs';
import { refuse, RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import { checkScale, countLevels } from '../math/scale';
import type { Augmentation, Effort, TrainingRequest, Sample } from '../math/types';

export interface Recipe {
  /** Of fine-tuning. The quick stage's is never larger than that of `quick`, so every effort finds its features cached. */
  readonly inputSize: number;
  /** A frozen part at `LARGE_SIZE` joins the blend. */
  readonly large?: { readonly mirrored: boolean };
  readonly tuning?: Tuning;
}

export interface Tuning {
  readonly firstBlock: number;
  readonly epochs: number;
  /** A large set gets fewer epochs, so that a run sees at most about this many pictures. */
  readonly maxViews: number;
  /** Adam's largest step, as a share of each filter's RMS. */
  readonly rate: number;
}

export const DEFAULT_AUGMENTATION: Augmentation = { mirror: true, geometry: true, colour: false };

/** With it, a `standard` model takes 2.3 times the arithmetic of a `quick` one. */
export const LARGE_SIZE = 208;

export const RECIPES: Readonly<Record<Effort, Recipe>> = {
  quick: { inputSize: 128 },
  standard: {
    inputSize: 128,
    large: { mirrored: false },
    tuning: { firstBlock: 7, epochs: 10, maxViews: 40_000, rate: 0.025 },
  },
  thorough: {
    inputSize: 160,
    large: { mirrored: true },
    tuning: { firstBlock: 4, epochs: 15, maxViews: 200_000, rate: 0.02 },
  },
};

/** A run needs pictures of two levels, besides those kept for validation and testing. */
export function checkLevelsInUse(samples: readonly Sample<unknown>[], cause = ''): void {
  const used = new Set(samples.filter(({ split }) => (split ?? 'train') === 'train').map(({ level }) => level));
  if (used.size < 2)
    refuse(`Training needs pictures of at least two levels, and has pictures of ${used.size}.${cause}`);
}

export function checkRequest({
  samples,
  scale,
  metric,
  effort,
  backbone,
  region,
  inputSize,
  seed,
}: TrainingRequest<unknown>): void {
  checkScale(scale);
  if (!Array.isArray(samples)) refuse('"samples" must be a list, such as the one from readSamples.');
  if (samples.length > LIMITS.samples) {
    const [count, limit] = [samples.length, LIMITS.samples].map((value) => value.toLocaleString('en'));
    throw new RungError('limit', `There are ${count} samples, and the limit is ${limit}. Leave some out.`);
  }
  for (const { name, image, level, split } of samples) {
    if (!image) refuse(`${name} has no picture: its "image" must be a file.`);
    if (!Number.isInteger(level) || level < 0 || level >= scale.levels.length) {
      refuse(`${name} has the level ${level}, but the scale's levels are 0 to ${scale.levels.length - 1}.`);
    }
    if (!['train', 'validation', 'test'].includes(split ?? 'train')) {
      refuse(`${name} has the split "${split}". Choose train, validation or test.`);
    }
  }
  checkLevelsInUse(samples);
  const levels = samples.map(({ level }) => level);
  costMatrix(metric ?? 'mae', countLevels(levels, scale.levels.length));
  if (!Object.hasOwn(RECIPES, effort ?? 'standard'))
    refuse(`"${effort}" is no effort. Choose quick, standard or thorough.`);
  if (!['general', 'faces'].includes(backbone ?? 'general'))
    refuse(`"${backbone}" is no backbone. Choose general or faces.`);
  if (inputSize !== undefined && !(inputSize >= 64 && inputSize <= 320))
    refuse(`The input size is ${inputSize}. Choose 64 to 320.`);
  if (seed !== undefined && !Number.isFinite(seed)) refuse(`The seed is ${seed}. Choose a number.`);
  if (region) {
    const { x, y, width, height } = region;
    const inside = x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= 1.000001 && y + height <= 1.000001;
    if (!inside) refuse('The region must lie inside the picture, given as fractions from 0 to 1.');
  }
}
