/** Which networks a run blends, at what sizes, and in what order it fits them. */
import { distinct } from '../math/lists';
import { sameSize } from '../math/numbers';
import type { Note, Progress, Size } from '../math/types';
import { capabilitiesOf, firstBlocks, type Backbone, type OwnBackbone, type Part } from '../models/backbone';
import { epochsFor } from './fine-tune';
import { EXTRA_LOST, FROZEN, TUNING_LOST } from './notes';
import { inputShape } from './pictures';
import type { Plan } from './plan';
import type { Phase } from './progress';
import { LARGE_BLOCKS, RECIPES, type Recipe, type Tuning } from './recipe';
import type { RunSettings } from './request';
import { viewCount } from './draw-views';

/** The extra backbone's input has at most the area of this square, and at least so many patches a side. */
const EXTRA_SIZE = 168;
const LEAST_PATCHES = 3;
/** The model's input, where only the extra backbone needs a large one. */
const INPUT_WITH_EXTRA = 208;
const MIN_HOLD_OUT = 4;
/** Against a picture's pass through MobileNetV2 at 128 × 128: a head's fit on it, and a training step on it. */
const WORK = { head: 0.35, step: 2.4, finderView: 5, finderStep: 2, cut: 0.5, pixels: 128 * 128 };

export interface PlannedPart {
  readonly part: Part;
  readonly phases: readonly [features: Phase, views: Phase, head: Phase];
  /** What the report says if the blend leaves it out. */
  readonly leftOut?: Note;
}

export interface PlannedTuning {
  readonly backbone: OwnBackbone;
  readonly recipe: Tuning;
  readonly phase: Phase;
  /** The frozen part whose head it starts from. */
  readonly start: PlannedPart;
  /** The part that it makes, still with the frozen weights. */
  readonly tuned: PlannedPart;
}

export interface PartPlan {
  /** The blend's input, from which each of its parts takes its own. */
  readonly input: Size;
  /** For samples with boxes: the maps of whole pictures, the finder's steps, and the cutting out. */
  readonly finding: readonly Phase[];
  /** The quick model's one part. It may be among the blend's too. */
  readonly quick: PlannedPart;
  /** The blend's frozen parts, in its order. The later ones are not fitted if no other part has joined the quick one. */
  readonly beforeTuning: readonly PlannedPart[];
  readonly afterTuning: readonly PlannedPart[];
  readonly tuning?: PlannedTuning;
  /** Whether there is a blend even without fine-tuning. */
  readonly alwaysBlends: boolean;
  readonly notes: readonly Note[];
}

function passWork({ backbone, width, height }: Part): number {
  return (capabilitiesOf(backbone).cost * width * height) / WORK.pixels;
}

function extraPart(backbone: Backbone, { width, height }: Size): Part {
  const { sideStep } = capabilitiesOf(backbone);
  const shrinking = Math.min(1, EXTRA_SIZE / Math.sqrt(width * height));
  const side = (length: number): number =>
    sideStep * Math.max(LEAST_PATCHES, Math.round((shrinking * length) / sideStep));
  return { backbone, width: side(width), height: side(height), mirrored: false };
}

function findingPhases({ finder: { views, steps } }: Recipe, count: number): Phase[] {
  return [WORK.finderView * views, WORK.finderStep * steps, WORK.cut * count].map((work) => ({
    stage: 'finder',
    work,
  }));
}

/**
 * A caller's `inputSize` is that of every MobileNet in the model. Of `count` pictures, `learned` are no test pictures,
 * and `aspects` are those of some of these.
 */
export function planParts(
  { view, inputSize, largePart, augmentation: { mirror: mirrored = true } }: RunSettings,
  recipe: Recipe,
  { count, learned, aspects }: { count: number; learned: number; aspects: readonly number[] },
  backbone: Backbone,
  extra?: Backbone,
): PartPlan {
  const { fixedSize, trainable } = capabilitiesOf(backbone);
  const shape = (size: number): Size => fixedSize ?? inputShape(aspects, inputSize ?? size);
  function planned(
    part: Part,
    features: Progress['stage'] = 'features',
    head: Progress['stage'] = 'head',
  ): PlannedPart {
    const work = count * passWork(part) * (part.mirrored ? 2 : 1);
    const headWork = learned * WORK.head * (head === 'calibrating' ? 0.5 : 1);
    return {
      part,
      phases: [
        { stage: features, work },
        { stage: features, work: viewCount(learned) * passWork(part) },
        { stage: head, work: headWork },
      ],
    };
  }
  const quick = planned({ backbone, ...shape(Math.min(recipe.inputSize, RECIPES.quick.inputSize)), mirrored });
  const main = { backbone, ...shape(recipe.inputSize), mirrored };
  const tuning = trainable && recipe.tuning && { backbone: trainable, recipe: recipe.tuning };
  const large = tuning && largePart ? recipe.large : undefined;
  const input = shape(large?.size ?? (extra ? INPUT_WITH_EXTRA : recipe.inputSize));

  const beforeTuning: PlannedPart[] = extra ? [{ ...planned(extraPart(extra, input)), leftOut: EXTRA_LOST }] : [];
  // Beside a large part, the quick head is as good a start for fine-tuning, and the tuned part takes its place.
  const blendsMain = (tuning || extra) && !(large && sameSize(main, quick.part));
  const start = blendsMain && !sameSize(input, quick.part) ? planned(main) : quick;
  if (blendsMain) beforeTuning.push(start);
  const deviations = tuning &&
    large && {
      backbone: firstBlocks(tuning.backbone, Math.min(LARGE_BLOCKS, tuning.recipe.firstBlock)),
      ...input,
      mirrored: mirrored && large.mirrored,
      deviations: true,
    };
  // Fine-tuning learns from four of the five folds.
  const fitted = 0.8 * learned;
  return {
    input,
    finding: view === 'object' ? findingPhases(recipe, count) : [],
    quick,
    beforeTuning,
    afterTuning: deviations ? [planned(deviations, 'fine-tuning', 'fine-tuning')] : [],
    tuning: tuning && {
      ...tuning,
      phase: { stage: 'fine-tuning', work: WORK.step * passWork(main) * fitted * epochsFor(tuning.recipe, fitted) },
      start,
      tuned: { ...planned(main, 'fine-tuning', 'calibrating'), leftOut: TUNING_LOST },
    },
    alwaysBlends: extra !== undefined,
    notes: recipe.tuning && !trainable ? [FROZEN] : [],
  };
}

/** The fine-tuning, unless the hold-out is too small to validate a tuned network. */
export function tuningOf({ tuning }: PartPlan, { splits }: Plan): PlannedTuning | undefined {
  return splits[0].validation.length >= MIN_HOLD_OUT ? tuning : undefined;
}

/** In the order that they run. */
export function phasesOf({ finding, quick, beforeTuning, tuning, afterTuning }: PartPlan): Phase[] {
  const of = (parts: readonly PlannedPart[]): Phase[] => distinct(parts).flatMap(({ phases }) => phases);
  const tuned = tuning ? [tuning.phase, ...of([...afterTuning, tuning.tuned])] : [];
  return [...finding, ...of([quick, ...beforeTuning]), ...tuned];
}
