import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { answerOf } from '../../inference/answer';
import { noveltyAt, noveltyOf } from '../../math/novelty';
import { range } from '../../math/numbers';
import { around, seeded } from '../../math/random';
import { fitScoreMapping } from '../../math/score-mapping';
import { naturalThresholds } from '../../math/scale';
import { valueOfScore } from '../../math/units';
import { parseLevel } from '../../scale/ranges';
import { answerSettings, JAVASCRIPT_ANSWER, PYTHON_ANSWER } from './answer-snippets';

const PYTHON = process.env.RUNG_PYTHON;
const standard = (mean: number) => ({ mean: Float32Array.of(mean), deviation: Float32Array.of(1) });
const BANDS = ['<10', '10-19', '20-39', '40+'];

/** One feature, which is the picture's distance. */
function caseOf(labels: string[], { hasValues = false, isReleased = false } = {}) {
  const [scale, random] = [{ levels: labels.map((label) => parseLevel(label)) }, seeded(1)];
  const rows = range(200).map((i) => {
    const value = hasValues ? valueOfScore(scale, (i % 4) + around(random, 0.45)) : undefined;
    return { truth: i % 4, score: (i % 4) + around(random, 0.9), value };
  });
  const fitted = fitScoreMapping(rows, { scale, metric: 'mae', trained: naturalThresholds(4) }).calibration;
  const calibration = isReleased
    ? { ...fitted, estimates: 'quantiles' }
    : { ...fitted, widening: { from: 0.6, slope: 2 } };
  const rule = { [hasValues ? 'atLeast' : 'atMost']: labels[1], cut: 1.2 };
  const manifest = { scale, calibration, rule, familiarDistance: 1, validation: { scores: [0, 0.4, 1, 2, 3] } };
  const file = { manifest, standard: standard(0), places: [{ standard: standard(3), usual: 0.3, limit: 0.5 }] };
  const settings = answerSettings(file);
  const stored = { ...calibration, estimates: isReleased ? undefined : calibration.estimates };
  const inputs = range(300).map(() => [
    1.5 + around(random, 3),
    Math.fround(random() < 0.7 ? 1.2 * random() : 3 + random()),
  ]);
  const expected = inputs.map(([score, feature]) => {
    const novelty = noveltyAt(score, noveltyOf(Float32Array.of(feature), file).novelty, 4, calibration.widening?.from);
    const { differs, unsure = false, ...own } = answerOf(manifest, settings.unsureLimit, { score, novelty });
    return JSON.parse(JSON.stringify({ ...own, unsure, unfamiliar: own.novelty > 1 }), (_, value) =>
      typeof value === 'number' ? expect.closeTo(value, 4) : value,
    );
  });
  const about = JSON.parse(JSON.stringify({ labels, calibration: stored, ...settings }));
  return { about, expected, inputs: inputs.map(([score, feature]) => [score, [feature, Math.abs(feature - 3)]]) };
}

const CASES = Object.entries({
  words: caseOf(['green', 'ripe', 'spotted', 'brown']),
  numbers: caseOf(['1', '2', '5', '10']),
  'bands with their own numbers': caseOf(BANDS, { hasValues: true }),
  'falling bands': caseOf(BANDS.toReversed(), { hasValues: true }),
  'the bands of a released model': caseOf(BANDS, { isReleased: true }),
});

test.each(CASES)('predict.js gives the library’s whole answer for %s', (_, { about, inputs, expected }) => {
  const exported = new Function(`${JAVASCRIPT_ANSWER}; return answerOf;`)();
  expect(inputs.map((input) => exported(about, ...input))).toEqual(expected);
});

test.skipIf(!PYTHON).each(CASES)(
  'predict.py gives the library’s whole answer for %s',
  (_, { about, inputs, expected }) => {
    const program = `import json, math, sys\nimport numpy as np\nabout, inputs = json.load(sys.stdin)\n${PYTHON_ANSWER}\nprint(json.dumps([answer(*each) for each in inputs]))`;
    expect(
      JSON.parse(String(execFileSync(PYTHON, ['-c', program], { input: JSON.stringify([about, inputs]) }))),
    ).toEqual(expected);
  },
);
