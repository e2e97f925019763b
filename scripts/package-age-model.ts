/** The last step of recipes/age: calibrates on the held-out faces with the library's own code, and writes the model. */
import { readFileSync, writeFileSync } from 'node:fs';
import { ownBackbone } from '../lib/ordinal/files/backbone-file';
import type { Manifest } from '../lib/ordinal/files/manifest';
import { readSafetensors } from '../lib/ordinal/files/safetensors';
import { writeModelFile } from '../lib/ordinal/files/write-model';
import { calibrate } from '../lib/ordinal/math/calibration';
import { evaluate } from '../lib/ordinal/math/evaluation';
import { fitLink, linkQuantile, probabilitiesOf } from '../lib/ordinal/math/link';
import { FAMILIAR_MARGIN, type Place } from '../lib/ordinal/math/novelty';
import { best, dot, interpolate, quantile, range, sum } from '../lib/ordinal/math/numbers';
import { phi } from '../lib/ordinal/math/phi';
import { naturalThresholds } from '../lib/ordinal/math/scale';
import { answerOf } from '../lib/ordinal/math/score-mapping';
import { distanceOf, Moments, standardise } from '../lib/ordinal/math/standardise';
import type { Metric } from '../lib/ordinal/math/types';
import { valueOfScore } from '../lib/ordinal/math/units';
import type { ValueCurves } from '../lib/ordinal/math/value-curves';
import { featureCountOf } from '../lib/ordinal/models/backbone';
import { parseLevel } from '../lib/ordinal/scale/ranges';

/** A group that is rarer than this weighs as if it had this share. Otherwise the old would be read too young. */
const LEAST_SHARE = 0.04;
/** The youngest and the oldest are far from the average face, so a face may also be familiar among one of these groups. */
const AGES = [[0, 1], [6], [7, 8]];
/** The shares of the faces that are usual, and that set what is familiar. */
const SHARES = { usual: 0.9, familiar: 0.98 };
/** `70+` goes on at ten years a level, up to this score. */
const TOP = { score: 10, years: 95 };

interface Facts {
  groups: string[];
  side: number;
  /** Of the held-out faces. Their features come first. */
  levels: number[];
  /** Of some training faces of each group. */
  knownLevels: number[];
  counts: number[];
  patternScores: number[];
}

const [handover] = process.argv.slice(2);
const { weights, metadata } = readSafetensors(readFileSync(handover), handover);
const { groups, side, levels, knownLevels, counts, patternScores } = JSON.parse(metadata.facts) as Facts;
const head = { kernel: weights['head.kernel'].values, bias: weights['head.bias'].values[0] };
const backbone = ownBackbone(weights, handover);
const featureCount = featureCountOf(backbone);
const rows = range(levels.length);
const vectorAt = (row: number): Float32Array =>
  weights.features.values.subarray(row * featureCount, (row + 1) * featureCount);
const features = rows.map(vectorAt);

function placeOf(vectors: readonly Float32Array[]): Place {
  const moments = new Moments(featureCount);
  for (const vector of vectors) moments.add(vector);
  const standard = moments.standard();
  const distances = vectors.map((vector) => distanceOf(standardise(vector, standard), vectors.length));
  const [usual, familiar] = [SHARES.usual, SHARES.familiar].map((share) => quantile(distances, share));
  return { standard, usual, limit: FAMILIAR_MARGIN * familiar };
}

const { standard, usual, limit } = placeOf(features);
const places = AGES.map((own) =>
  placeOf(knownLevels.flatMap((level, i) => (own.includes(level) ? [vectorAt(levels.length + i)] : []))),
);
const weighing = counts.map((count) => Math.max(1, (LEAST_SHARE * sum(counts)) / count));
const metric: Metric = {
  costs: weighing.map((weight, truth) => counts.map((_, answer) => weight * Math.abs(answer - truth))),
};
const scale = { levels: groups.map((label) => ({ ...parseLevel(label), label })), unit: 'years' };

/** Where those costs break even by the link's probabilities. A search among the faces would rest on some twenty old ones. */
function thresholdsFor(scores: readonly number[]): number[] {
  const link = fitLink(scores, levels, groups.length);
  return naturalThresholds(groups.length).map((natural) => {
    const sides = weighing.map((weight, level) => weight * Math.sign(level - natural));
    const tried = range(200).map((step) => natural - 1 + step / 100);
    return best(tried, (score) => Math.abs(dot(sides, probabilitiesOf(link, score))));
  });
}

const headScores = features.map((vector) => head.bias + dot(head.kernel, vector));
const thresholds = thresholdsFor(headScores);
const scores = headScores.map((score) => phi(thresholds, score));
const link = calibrate(scores, levels, groups.length);

/** The error in age is wider than a group, so the link's quantiles hold, and they are finer than whole groups. */
function curves(): ValueCurves {
  const at = [...range(groups.length + 1).map((level) => level - 0.5), TOP.score];
  const centre = [...at.slice(0, -1).map((score) => valueOfScore(scale, score) ?? NaN), TOP.years];
  const tail = (1 - link.coverage) / 2;
  const reach = at.map((score) => {
    const [low, high] = [tail, 1 - tail].map((share) => interpolate(at, centre, linkQuantile(link, score, share)));
    const value = interpolate(at, centre, score);
    return Math.max(value - low, high - value);
  });
  return { at, centre, reach, seen: [0, TOP.years] };
}

const calibration = { ...link, estimates: curves(), widening: { from: usual / limit, slope: 1 } };
const results = rows.map((row) => ({
  ...answerOf({ thresholds, calibration }, scale, headScores[row]),
  truth: levels[row],
  subject: row,
}));
const findings = evaluate(results, groups.length, metric, quantile(levels, 0.5));

const input = { width: side, height: side, mirrored: true };
const manifest: Manifest = {
  scale,
  preprocessing: { view: 'face', ...input, resampling: 'triangle', decoding: 'full', valueRange: 'own' },
  thresholds,
  calibration,
  familiarDistance: limit,
  report: {
    ...findings,
    method: 'hold-out',
    notes: [],
    counts,
    metric,
    effort: 'thorough',
    seed: 0,
    stage: 'fine-tuned',
    curve: [],
    learningCurve: [],
    seconds: 0,
  },
};
const file = await writeModelFile({ manifest, backbone, parts: [{ backbone, ...input }], head, standard, places });
writeFileSync('public/models/age.rung', new Uint8Array(await file.arrayBuffer()));
writeFileSync(
  'e2e/fixtures/age-scores.json',
  `${JSON.stringify(patternScores.map((score) => phi(thresholds, score)))}\n`,
);
const { mae, accuracy, confusion } = findings.figures;
const byGroup = confusion.map((row, truth) =>
  (
    dot(
      row,
      row.map((_, answer) => Math.abs(answer - truth)),
    ) / row.reduce((a, b) => a + b)
  ).toFixed(2),
);
console.log(`Wrote age.rung, ${file.size} bytes. Held out: MAE ${mae.toFixed(3)}, accuracy ${accuracy.toFixed(3)}.`);
console.log(
  `MAE by group: ${byGroup.join(' ')}. Thresholds: ${thresholds.map((value) => value.toFixed(2)).join(' ')}.`,
);
