/** The last step of recipes/age: calibrates on the held-out faces with the library's own code, and writes the model. */
import { readFileSync, writeFileSync } from 'node:fs';
import { ownBackbone } from '../lib/ordinal/files/backbone-file';
import type { Manifest } from '../lib/ordinal/files/manifest';
import { readSafetensors } from '../lib/ordinal/files/safetensors';
import { writeModelFile } from '../lib/ordinal/files/write-model';
import { dot, range } from '../lib/ordinal/math/numbers';
import { phi } from '../lib/ordinal/math/phi';
import { naturalThresholds } from '../lib/ordinal/math/scale';
import { distanceOf, Moments, standardise } from '../lib/ordinal/math/standardise';
import type { Metric } from '../lib/ordinal/math/types';
import { featureCountOf } from '../lib/ordinal/models/backbone';
import { parseLevel } from '../lib/ordinal/scale/ranges';
import { conclude } from '../lib/ordinal/training/conclude';

/** An error on a group weighs its share to the power of minus this. At 0 the search gives up the rare `70+`. */
const RARITY_POWER = 0.3;

interface Facts {
  groups: string[];
  side: number;
  levels: number[];
  counts: number[];
  patternScores: number[];
}

const [handover] = process.argv.slice(2);
const { weights, metadata } = readSafetensors(readFileSync(handover), handover);
const { groups, side, levels, counts, patternScores } = JSON.parse(metadata.facts) as Facts;
const head = { kernel: weights['head.kernel'].values, bias: weights['head.bias'].values[0] };
const backbone = ownBackbone(weights, handover);
const featureCount = featureCountOf(backbone);
const rows = range(levels.length);
const features = rows.map((row) =>
  weights['held-out.features'].values.subarray(row * featureCount, (row + 1) * featureCount),
);

const moments = new Moments(featureCount);
for (const vector of features) moments.add(vector);
const standard = moments.standard();
const metric: Metric = {
  costs: counts.map((count, truth) =>
    counts.map((_, answer) => Math.abs(answer - truth) * (Math.max(...counts) / count) ** RARITY_POWER),
  ),
};
const scale = { levels: groups.map((label) => ({ ...parseLevel(label), label })), unit: 'years' };
const { findings, calibration, thresholds, familiarDistance } = conclude(
  {
    scores: features.map((vector) => head.bias + dot(head.kernel, vector)),
    distances: features.map((vector) => distanceOf(standardise(vector, standard), rows.length)),
    trained: naturalThresholds(groups.length),
  },
  { method: 'hold-out', splits: [{ fit: [], validation: rows }], others: [], final: rows, test: [], groups: rows },
  { levels, levelCount: groups.length, metric, seed: 0 },
  { scale },
);

const input = { width: side, height: side, mirrored: true };
const manifest: Manifest = {
  scale,
  preprocessing: { view: 'face', ...input, resampling: 'triangle', decoding: 'full', valueRange: 'own' },
  thresholds,
  // The error in age is wider than a group, so the link's quantiles hold, and they are finer than whole groups.
  calibration: { ...calibration, estimates: 'quantiles' },
  familiarDistance,
  report: {
    ...findings,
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
const file = await writeModelFile({ manifest, backbone, parts: [{ backbone, ...input }], head, standard });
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
