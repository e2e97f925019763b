/** Refuses a bad request before any picture is read. */
import { costMatrix } from '../math/costs';
import { DEFAULTS } from '../math/defaults';
import { refuse, RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import { checkScale, countLevels } from '../math/scale';
import type { Sample, TrainingRequest } from '../math/types';
import { RECIPES } from './recipe';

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
  costMatrix(metric ?? DEFAULTS.metric, countLevels(levels, scale.levels.length));
  if (!Object.hasOwn(RECIPES, effort ?? DEFAULTS.effort))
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
