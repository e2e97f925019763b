/** Which networks a run blends, and at what sizes they look. */
import type { Size, TrainingRequest } from '../math/types';
import { isOwn, PATCH, STOCK_SIDE, type DinoBackbone, type MainBackbone } from '../models/backbone';
import type { Part } from '../models/parts';
import { inputShape, sameSize } from './pictures';
import { LARGE_SIZE, RECIPES, type Recipe } from './recipe';

const DINO_SIZE = 168;
const LEAST_PATCHES = 3;

/** `small` is the main backbone at the size of fine-tuning, `large` its channels' deviations over the whole input, and `extra` DINOv2. */
export type FrozenRole = 'small' | 'large' | 'extra';

export interface PartPlan {
  /** The quick model's input. */
  readonly quick: Size;
  /** The blend's input, from which each of its parts takes its own. */
  readonly input: Size;
  /** The main backbone at the size of fine-tuning. */
  readonly main: Part;
  readonly frozen: Partial<Record<FrozenRole, Part>>;
}

function dinoPart(backbone: DinoBackbone, { width, height }: Size): Part {
  const shrinking = Math.min(1, DINO_SIZE / Math.sqrt(width * height));
  const side = (length: number): number => PATCH * Math.max(LEAST_PATCHES, Math.round((shrinking * length) / PATCH));
  return { backbone, width: side(width), height: side(height), mirrored: false };
}

/** A caller's `inputSize` is that of every MobileNet in the model. */
export function planParts(
  { inputSize, backbone: look, augmentation }: Pick<TrainingRequest, 'inputSize' | 'backbone' | 'augmentation'>,
  recipe: Recipe,
  aspects: readonly number[],
  backbone: MainBackbone,
  extra?: DinoBackbone,
): PartPlan {
  const shape = (size: number): Size =>
    isOwn(backbone) ? inputShape(aspects, inputSize ?? size) : { width: STOCK_SIDE, height: STOCK_SIDE };
  const mirrored = augmentation?.mirror ?? true;
  const quick = shape(Math.min(recipe.inputSize, RECIPES.quick.inputSize));
  const main = { backbone, ...shape(recipe.inputSize), mirrored };
  const tunes = recipe.tuning !== undefined && isOwn(backbone);
  // The age model has learned its means at one size, and its other features say less.
  const large = tunes && look !== 'faces' ? recipe.large : undefined;
  const input = shape(large || extra ? LARGE_SIZE : recipe.inputSize);
  const frozen = {
    // Beside a large part, the quick head is as good a start for fine-tuning, and the tuned part takes its place.
    ...((tunes || extra) && !(large && sameSize(main, quick)) && { small: main }),
    ...(large && { large: { backbone, ...input, mirrored: mirrored && large.mirrored, deviations: true } }),
    ...(extra && { extra: dinoPart(extra, input) }),
  };
  return { quick, input, main, frozen };
}
