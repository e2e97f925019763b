import { expect, test } from 'vitest';
import { manifestSchema, toStored } from '../files/manifest';
import type { Calibration } from '../math/calibration';
import { evaluate } from '../math/evaluation';
import { dot, mean, range } from '../math/numbers';
import { seeded } from '../math/random';
import { naturalThresholds } from '../math/scale';
import { answerOf } from '../math/score-mapping';
import { summarize } from '../text/summary';
import { adaptTo, type ReadExample } from './adapt';
import type { Adaptable } from './corrector';
import { labelOn } from './labels';

const LEVELS = 10;
const LENGTH = 40;
const NOISE = 0.4;
const scale = { levels: range(LEVELS).map((k) => ({ label: `${k}`, min: 10 * k, max: 10 * k + 10 })), unit: 'mm' };
const random = seeded(1);
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Its score is 4.5 plus the first feature. */
function modelWith(changes: Partial<Calibration> = {}): Adaptable {
  const thresholds = naturalThresholds(LEVELS);
  const spread = { at: [0], logs: [Math.log(NOISE / 1.8)] };
  const calibration = { cuts: thresholds, spread, floor: 0.1, coverage: 0.9, estimates: 'quantiles', ...changes };
  const report = {
    ...evaluate([{ truth: 4, level: 4, interval: { low: 4, high: 4 } }], LEVELS),
    ...({ metric: 'mae', effort: 'quick', stage: 'quick', method: 'hold-out', seed: 0, seconds: 0 } as const),
    ...{ counts: range(LEVELS).map(() => 1), curve: [], learningCurve: [], notes: [] },
  };
  const view = { view: 'frame', width: 64, height: 64, resampling: 'triangle', mirrored: false } as const;
  const mapping = { thresholds, calibration, familiarDistance: 1 };
  return {
    manifest: { scale, preprocessing: { ...view, decoding: 'full', valueRange: null }, ...mapping, report },
    head: { kernel: Float32Array.from(range(LENGTH), (i) => Number(i === 0)), bias: 4.5 },
    standard: { mean: new Float32Array(LENGTH), deviation: new Float32Array(LENGTH).fill(1) },
  };
}
const model = modelWith();
const stored = (manifest) =>
  toStored(manifest, 'mobilenet-v2', [{ backbone: 'main', width: 64, height: 64, mirrored: false }]);

/** Pictures that the model reads `shift` levels too low. */
function examples(count: number, shift: number, noise = NOISE): ReadExample[] {
  return range(count).map(() => {
    const features = Float32Array.from(range(LENGTH), (i) => (i === 0 ? 4 * random() - 3 : normal()));
    return { features, ...labelOn(scale, { name: '', value: 10 * (5 + features[0] + shift + noise * normal()) }) };
  });
}

function figuresOf({ head, manifest }: Pick<Adaptable, 'head' | 'manifest'>, all: readonly ReadExample[]) {
  const rows = all.map(({ features, value = NaN }) => ({
    truth: value,
    ...(answerOf(manifest, scale, head.bias + dot(head.kernel, features)).estimate ?? { value: NaN, low: 0, high: 0 }),
  }));
  return {
    mae: mean(rows.map(({ value, truth }) => Math.abs(value - truth))),
    coverage: mean(rows.map(({ low, high, truth }) => Number(low <= truth && truth <= high))),
  };
}

test('removes a shift, and reports the error that new pictures then have', () => {
  const adapted = adaptTo(model, examples(60, 1.5), 0);
  const fresh = examples(1000, 1.5);
  const { report } = manifestSchema.parse(JSON.parse(JSON.stringify(stored(adapted.manifest))));
  const { mae } = figuresOf(adapted, fresh);
  expect(mae).toBeLessThan(0.3 * figuresOf(model, fresh).mae);
  expect(Math.abs((report.inUnit?.mae ?? NaN) / mae - 1)).toBeLessThan(0.25);
  expect(report.adapted?.before.inUnit?.mae).toBeCloseTo(15, -0.5);
  expect(summarize(report, scale)).toMatch(/^Off by [\d.]+ mm on average, against 1\d before adapting\.$/);
});

test.each([0.2, 0.8])('the intervals follow noise of %d levels', (noise) => {
  const curves = { at: [2, 7], centre: [25, 75], reach: [6.6, 6.6], seen: [0, 100] as [number, number] };
  for (const base of [model, modelWith({ estimates: curves })]) {
    const { coverage } = figuresOf(adaptTo(base, examples(150, 1, noise), 0), examples(1000, 1, noise));
    expect(coverage).toBeGreaterThan(0.85);
    expect(coverage).toBeLessThan(0.96);
  }
});

test('examples that agree with the model, and one wrong label, hardly move it', () => {
  const given = range(10).map(() => examples(12, 0));
  const wrong = given.map((each) => each.with(0, { ...each[0], ...labelOn(scale, { name: '', value: 99 }) }));
  const fresh = examples(300, 0);
  for (const draws of [given, wrong]) {
    const mae = mean(draws.map((each) => figuresOf(adaptTo(model, each, 0), fresh).mae));
    expect(mae).toBeLessThan(1.12 * figuresOf(model, fresh).mae);
  }
});

test('pictures that the model has learned from earn a warning, and do not narrow its intervals', () => {
  const warned = ({ manifest }: Pick<Adaptable, 'manifest'>) =>
    manifest.report.notes.some(({ message }) => message.includes('If it learned from them'));
  const seen = adaptTo(model, examples(30, 0, NOISE / 5), 0);
  expect(warned(seen)).toBe(true);
  expect(figuresOf(seen, examples(1000, 0)).coverage).toBeGreaterThan(0.85);
  expect(range(20).filter(() => warned(adaptTo(model, examples(30, 0), 0)))).toEqual([]);
});

test('a score is not changed by its own label, its copies’ or its subject’s', () => {
  const some = examples(8, 1).map((example, i) => ({ ...example, subject: i < 3 ? 'Ann' : undefined }));
  const given = [...some, { ...some[0], subject: undefined }];
  const relabelled = given.map((example, i) => (i < 3 || i === 8 ? { ...example, level: 0, value: 5 } : example));
  const [first, second] = [given, relabelled].map((each) => adaptTo(model, each, 0));
  for (const row of [0, 1, 2, 8]) expect(second.scores[row].score).toBe(first.scores[row].score);
  expect(second.scores[4].score).not.toBe(first.scores[4].score);
  expect(summarize(first.manifest.report, scale)).toMatch(/mm on these subjects and by [\d.]+ on new ones/);
});

test('test pictures teach nothing, and have figures of their own', () => {
  const given = examples(6, 1);
  const tested = adaptTo(model, [...given, ...examples(4, 1).map((each) => ({ ...each, split: 'test' as const }))], 0);
  const fresh = examples(20, 1);
  expect(figuresOf(tested, fresh).mae).toBeCloseTo(figuresOf(adaptTo(model, given, 0), fresh).mae, 3);
  expect([tested.manifest.report.figures.count, tested.manifest.report.test?.figures.count]).toEqual([6, 4]);
});

test('one example corrects the model, and claims no gain', () => {
  const adapted = adaptTo(model, examples(1, 1.5, 0), 0);
  const fresh = examples(200, 1.5);
  const { report } = manifestSchema.parse(JSON.parse(JSON.stringify(stored(adapted.manifest))));
  expect(figuresOf(adapted, fresh).mae).toBeLessThan(0.9 * figuresOf(model, fresh).mae);
  expect(report.figures).toEqual(report.adapted?.before.figures);
  expect(summarize(report, scale)).toMatch(/before adapting\. It takes more pictures/);
});

test('a score past the end of the scale is no miss for an example at that end', () => {
  const past = examples(5, 0).map(({ features }) => ({ features: features.with(0, 7), level: LEVELS - 1 }));
  expect(adaptTo(model, past, 0).head).toEqual(model.head);
});

test('an open level is adapted as far as the model answers, past the width of its neighbour', () => {
  const open = { ...scale, levels: scale.levels.with(9, { label: '9', min: 90 }) };
  const estimates = { at: [-0.5, 12], centre: [0, 125], reach: [6.6, 6.6], seen: [0, 125] };
  const base = modelWith({ estimates });
  const wide = { ...base, manifest: { ...base.manifest, scale: open } };
  const adaptedTo = (value: number) => {
    const given = examples(12, 0).map(({ features }) => ({
      features: features.with(0, 4.5),
      ...labelOn(open, { name: '', value }),
    }));
    const { head, manifest } = adaptTo(wide, given, 0);
    const answers = given.map(({ features }) => answerOf(manifest, open, head.bias + dot(head.kernel, features)));
    return {
      answer: mean(answers.map(({ estimate }) => estimate.value)),
      notes: manifest.report.notes.flatMap(({ message }) => /outside the scale of [^.]+/.exec(message) ?? []),
    };
  };
  expect(adaptedTo(115)).toEqual({ answer: expect.closeTo(115, -0.7), notes: [] });
  expect(adaptedTo(140)).toEqual({ answer: expect.closeTo(125, -0.7), notes: ['outside the scale of 0 to 125 mm'] });
});
