/** An adapted model knows its examples beside its training pictures. What is far from both stays unfamiliar. */
import { MAX_PLACES } from '../files/manifest';
import { FAMILIAR_MARGIN, noveltyOf, type Place, type Seen } from '../math/novelty';
import { quantile } from '../math/numbers';
import { distanceOf, Moments, standardise } from '../math/standardise';

/** Fewer examples vouch for nothing. */
const LEAST_EXAMPLES = 5;
/** The examples are a place of their own if this share of them is unusual. */
const UNUSUAL = 0.25;
/** The share of the examples that are usual there. The rest may be strays, and must not let strangers in. */
const USUAL = 0.85;
/** A few examples show little of how pictures vary, so this share of the training pictures' variance is added. */
const BORROWED = 0.25;

export function placesWith(examples: readonly Float32Array[], model: Seen): readonly Place[] | undefined {
  const novelties = examples.map((features) => noveltyOf(features, model).novelty);
  const { from = 1 } = model.manifest.calibration.widening ?? {};
  if (examples.length < LEAST_EXAMPLES || quantile(novelties, 1 - UNUSUAL) <= from) return model.places;
  const moments = new Moments(examples[0].length);
  for (const features of examples) moments.add(features);
  const { mean, deviation } = moments.standard();
  const standard = {
    mean,
    deviation: deviation.map((own, i) => Math.sqrt(own ** 2 + BORROWED * model.standard.deviation[i] ** 2)),
  };
  const distances = examples.map((features) => distanceOf(standardise(features, standard), examples.length));
  const usual = Math.max(1e-3, quantile(distances, USUAL));
  return [...(model.places ?? []), { standard, usual, limit: FAMILIAR_MARGIN ** 2 * usual }].slice(-MAX_PLACES);
}
