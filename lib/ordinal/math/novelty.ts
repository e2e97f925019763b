/** How unlike the training pictures a picture is, and in what way. */
import { best, clamp, dot, interpolate } from './numbers';
import { distanceOf, FARTHEST, standardise, type Standard } from './standardise';
import type { Change, Prediction } from './types';

/** Novelty is 1 this far beyond the distance that nearly all known pictures stay within. */
export const FAMILIAR_MARGIN = 1.08;
/** A cause is told from every eighth feature. */
export const CAUSE_STRIDE = 8;
/** The cosine with a change's direction from which that change is named. Pictures of other things stay below it. */
const LEAST_COSINE = 0.55;

/** The direction, of length 1, in which a change moves the standardised features. */
export interface Cause {
  readonly change: Change;
  readonly direction: Float32Array;
}

/** The examples that a model was adapted to. Novelty starts to count at the distance `usual`, and is 1 at `limit`. */
export interface Place {
  readonly standard: Standard;
  readonly usual: number;
  readonly limit: number;
}

/** All that a model knows of the pictures that it has seen. */
export interface Seen {
  readonly standard: Standard;
  readonly causes?: readonly Cause[];
  readonly places?: readonly Place[];
  readonly manifest: { familiarDistance: number; calibration: { widening?: { from: number } } };
}

export function isUnfamiliar({ novelty }: Pick<Prediction, 'novelty'>): boolean {
  return novelty > 1;
}

/** Every `stride`th number. */
export function thinned(vector: Float32Array, stride: number): Float32Array {
  const kept = new Float32Array(Math.ceil(vector.length / stride));
  for (let i = 0; i < kept.length; i++) kept[i] = vector[i * stride];
  return kept;
}

export function unitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

function causeOf(standardised: Float32Array, causes: readonly Cause[]): Change | undefined {
  const own = unitLength(thinned(standardised, CAUSE_STRIDE).map((value) => clamp(value, -FARTHEST, FARTHEST)));
  const nearest = best(causes, ({ direction }) => -dot(own, direction));
  return dot(own, nearest.direction) >= LEAST_COSINE ? nearest.change : undefined;
}

/**
 * An unusual picture whose score lies far past an end of the scale has been pushed there, and is not sure to be at that
 * end. Its novelty is 1 at a level past the end, or at a quarter of a long scale.
 */
export function noveltyAt(score: number, novelty: number, levelCount: number, from = Infinity): number {
  const past = Math.max(-score, score - (levelCount - 1));
  return novelty > from ? Math.max(novelty, past / Math.max(1, (levelCount - 1) / 4)) : novelty;
}

/** A usual picture costs one pass over its features. */
export function noveltyOf(
  features: Float32Array,
  { standard, causes = [], places = [], manifest }: Seen,
): { novelty: number; cause?: Change } {
  const standardised = standardise(features, standard);
  const own = distanceOf(standardised) / manifest.familiarDistance;
  const { from = Infinity } = manifest.calibration.widening ?? {};
  if (own <= from) return { novelty: own };
  const others = places.map(({ standard: its, usual, limit }) =>
    interpolate([0, usual, limit], [0, from, 1], distanceOf(standardise(features, its)), 1 / limit),
  );
  const novelty = Math.min(own, ...others);
  return { novelty, cause: novelty === own && causes.length > 0 ? causeOf(standardised, causes) : undefined };
}
