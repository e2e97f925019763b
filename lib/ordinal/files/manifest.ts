/** `model.json` of a `.rung` file: all that its scores depend on, besides the weights. See docs/model-file.md. */
import * as z from 'zod/mini';
import type { Calibration } from '../math/calibration';
import { CHANGES } from '../math/changes';
import { LIMITS } from '../math/limits';
import { NOTE_KINDS, type Report, type Rule, type ValueRange } from '../math/types';
import { MOST_SCORES } from '../math/validation-scores';
import { DINO_KIND, OWN_KINDS, TFJS_KIND } from '../models/backbone';

export const FORMAT_VERSION = 6;
const MAX_PARTS = 8;
export const MAX_PLACES = 8;

const numbers = z.array(z.number());
const optionalNumber = z.optional(z.number());
const fraction = z.number().check(z.gte(0), z.lte(1));
const positive = z.number().check(z.positive());
const change = z.enum(CHANGES);
const side = z.int().check(z.gte(32), z.lte(1024));
const increasing = numbers.check(
  z.refine((values) => values.every((value, i) => i === 0 || value > values[i - 1]), 'must increase'),
);
const span = z.object({ low: z.number(), high: z.number() });

const figures = z.object({
  count: z.number(),
  mae: z.number(),
  macroMae: z.number(),
  rmse: z.number(),
  accuracy: z.number(),
  withinOne: z.number(),
  kappa: z.number(),
  spearman: z.number(),
  cost: z.number(),
  confusion: z.array(numbers),
});

export const evaluationSchema = z.object({
  figures,
  confidence: z.object({ mae: span, accuracy: span, cost: span, kappa: z.optional(span), coverage: z.optional(span) }),
  baseline: figures,
  intervals: z.object({ coverage: z.number(), width: z.number() }),
  inUnit: z.optional(
    z.object({
      count: z.number(),
      mae: z.number(),
      confidence: span,
      guess: z.number(),
      baseline: z.number(),
      coverage: z.number(),
      coverageConfidence: z.optional(span),
      width: z.number(),
    }),
  ),
  unfamiliar: optionalNumber,
  finding: z.optional(
    z.object({
      pictures: z.number(),
      found: z.number(),
      missed: z.number(),
      false: z.number(),
      f1: z.number(),
      confidence: z.optional(span),
    }),
  ),
});

export const metricSchema = z.union([
  z.enum(['mae', 'accuracy', 'mse', 'qwk', 'macro-mae']),
  z.object({ within: z.number() }),
  z.object({ costs: z.array(numbers) }),
]);
export const effortSchema = z.enum(['quick', 'standard', 'thorough']);

const beforeAdapting = { before: evaluationSchema, gain: span, groups: z.number() };

const report: z.ZodMiniType<Report> = z.extend(evaluationSchema, {
  metric: metricSchema,
  effort: effortSchema,
  seed: z.number(),
  stage: z.enum(['quick', 'fine-tuned']),
  method: z.enum(['cross-validation', 'hold-out', 'optimistic']),
  counts: numbers,
  test: z.optional(evaluationSchema),
  compared: z.optional(z.object({ count: z.number(), agreement: z.number(), confidence: span })),
  curve: z.array(z.object({ epoch: z.number(), training: optionalNumber, validation: z.number() })),
  learningCurve: z.array(z.object({ pictures: z.number(), mae: z.number() })),
  steadiness: z.optional(
    z.object({
      mirrored: z.boolean(),
      changes: z.array(z.object({ change, ignored: z.boolean(), count: z.number(), mae: z.number() })),
    }),
  ),
  notes: z.array(
    z.object({
      kind: z.enum(NOTE_KINDS),
      message: z.string(),
    }),
  ),
  seconds: z.number(),
  adapted: z.optional(
    z.object({ ...beforeAdapting, sameSubjects: z.optional(z.object({ ...beforeAdapting, after: evaluationSchema })) }),
  ),
});

const valueCurves = z
  .object({
    at: increasing.check(z.minLength(1)),
    centre: numbers,
    reach: z.array(z.number().check(z.gte(0))),
    seen: z.tuple([z.number(), z.number()]),
  })
  .check(z.refine(({ at, centre, reach }) => centre.length === at.length && reach.length === at.length));

const level = z.object({ label: z.string(), value: optionalNumber, min: optionalNumber, max: optionalNumber });

/** `frozen` is the main backbone as it was before fine-tuning. */
const part = z.object({
  backbone: z.enum(['main', 'frozen', DINO_KIND]),
  width: side,
  height: side,
  mirrored: z.boolean(),
  deviations: z.optional(z.boolean()),
  blocks: z.optional(z.int().check(z.gte(1))),
});

const validation = z
  .object({
    scores: numbers.check(z.maxLength(MOST_SCORES)),
    levels: z.array(z.int().check(z.gte(0))),
    groups: numbers,
  })
  .check(z.refine(({ scores, levels, groups }) => levels.length === scores.length && groups.length === scores.length));

const cut = { maxMiss: fraction, cut: z.number(), missRate: fraction, falseAlarmRate: fraction };
const rule = z.union([z.object({ atLeast: z.string(), ...cut }), z.object({ atMost: z.string(), ...cut })]);

export const manifestSchema = z
  .object({
    format: z.literal('rung'),
    version: z.literal([1, 2, 3, 4, 5, FORMAT_VERSION]),
    name: z.optional(z.string()),
    /** When it was trained or adapted. */
    date: z.optional(z.string().check(z.refine((text) => !Number.isNaN(Date.parse(text))))),
    note: z.optional(z.string()),
    scale: z.object({
      levels: z.array(level).check(z.minLength(2), z.maxLength(LIMITS.levels)),
      unit: z.optional(z.string()),
    }),
    backbone: z.enum([...OWN_KINDS, TFJS_KIND]),
    pooling: z.enum(['depthwise-means', 'embedding']),
    preprocessing: z.object({
      /** `frame` stretches the region, or the whole picture, over the input. `face` aligns a face. `object` stretches a found box. */
      view: z.enum(['frame', 'face', 'object']),
      region: z.optional(z.object({ x: fraction, y: fraction, width: fraction, height: fraction })),
      width: side,
      height: side,
      resampling: z.literal('triangle'),
      decoding: z.optional(z.literal('reduced')),
      valueRange: z.optional(z.nullable(z.tuple([z.number(), z.number()]))),
      /** The features are the mean of the input's and its mirror image's. */
      mirrored: z.boolean(),
    }),
    parts: z.optional(z.array(part).check(z.minLength(1), z.maxLength(MAX_PARTS))),
    finder: z.optional(z.object({ backbone: z.enum(['main', 'frozen']), side, threshold: fraction })),
    /** The b that φ sends to the natural thresholds. */
    thresholds: increasing,
    calibration: z.object({
      cuts: increasing,
      spread: z.object({ at: increasing.check(z.minLength(1)), logs: numbers }),
      floor: z.number(),
      coverage: fraction,
      estimates: z.optional(z.union([z.literal('levels'), valueCurves])),
      widening: z.optional(z.object({ from: positive.check(z.lt(1)), slope: z.number().check(z.gte(0), z.lte(100)) })),
    }),
    /** The distance from the training pictures at which novelty is 1. */
    familiarDistance: positive,
    /** The changes whose directions the weights hold. */
    causes: z.optional(z.array(change).check(z.maxLength(CHANGES.length))),
    places: z.optional(
      z
        .array(z.object({ usual: positive, limit: positive }).check(z.refine(({ usual, limit }) => usual < limit)))
        .check(z.maxLength(MAX_PLACES)),
    ),
    report,
    validation: z.optional(validation),
    rule: z.optional(rule),
  })
  .check(
    z.refine(
      ({ scale, thresholds, calibration: { cuts, spread }, validation: { levels = [] } = {} }) =>
        levels.every((each) => each < scale.levels.length) &&
        thresholds.length === scale.levels.length - 1 &&
        cuts.length === thresholds.length &&
        spread.at.length === spread.logs.length,
      'the thresholds do not match the levels',
    ),
  );

export type StoredManifest = z.infer<typeof manifestSchema>;
export type StoredPart = z.infer<typeof part>;

export interface Preprocessing extends Omit<StoredManifest['preprocessing'], 'decoding' | 'valueRange'> {
  /** Whether a large JPEG is decoded at a reduced size. */
  decoding: 'reduced' | 'full';
  /** Black and white in a picture of more than 8 bits. Null if the model saw none; `own` takes each picture's own. */
  valueRange: ValueRange | null | 'own';
}

/** A model as the engine knows it, whichever version of the format it came from. */
export interface Manifest extends Pick<
  StoredManifest,
  'scale' | 'thresholds' | 'familiarDistance' | 'report' | 'validation' | 'name' | 'date' | 'note'
> {
  rule?: Rule;
  preprocessing: Preprocessing;
  calibration: Calibration;
}

/** The fields that some version added. */
interface Migrating {
  preprocessing: Partial<Preprocessing> & Omit<StoredPart, 'backbone'>;
  calibration: { estimates?: Calibration['estimates']; widening?: Calibration['widening'] };
  parts?: StoredPart[];
  rule?: unknown;
}

interface Migration {
  readonly version: StoredManifest['version'];
  /** Fills in this version's fields, where they are missing, with what the earlier versions did. */
  up(manifest: Migrating): void;
  /** Takes those values out again, and says whether the rest needs this version. */
  down(manifest: Migrating): boolean;
}

function onlyPart({ width, height, mirrored }: Migrating['preprocessing']): StoredPart[] {
  return [{ backbone: 'main', width, height, mirrored }];
}

/** A later file may leave out such a field too, so every migration runs on every file. */
const MIGRATIONS: readonly Migration[] = [
  {
    version: 2,
    up({ calibration }) {
      calibration.estimates ??= 'quantiles';
    },
    down({ calibration }) {
      if (calibration.estimates === 'quantiles') delete calibration.estimates;
      return 'estimates' in calibration;
    },
  },
  {
    version: 3,
    up(manifest) {
      manifest.preprocessing.decoding ??= 'full';
      manifest.parts ??= onlyPart(manifest.preprocessing);
    },
    down(manifest) {
      const { preprocessing, parts } = manifest;
      if (preprocessing.decoding === 'full') delete preprocessing.decoding;
      if (JSON.stringify(parts) === JSON.stringify(onlyPart(preprocessing))) delete manifest.parts;
      return 'decoding' in preprocessing || 'parts' in manifest;
    },
  },
  {
    version: 4,
    up({ preprocessing }) {
      if (preprocessing.valueRange === undefined) preprocessing.valueRange = 'own';
    },
    down({ preprocessing }) {
      if (preprocessing.valueRange === 'own') delete preprocessing.valueRange;
      return 'valueRange' in preprocessing;
    },
  },
  { version: 5, up: () => undefined, down: ({ calibration, rule }) => (calibration.widening ?? rule) !== undefined },
  { version: 6, up: () => undefined, down: ({ parts = [] }) => parts.some(({ blocks }) => blocks) },
];

/** What the manifest says of the model's weights. */
type Contents = Required<Pick<StoredManifest, 'parts'>> & Pick<StoredManifest, 'causes' | 'places' | 'finder'>;

export function fromStored(stored: StoredManifest): Manifest & Contents {
  const { format, version, backbone, pooling, ...manifest } = structuredClone(stored);
  for (const { up } of MIGRATIONS) up(manifest);
  return manifest as Manifest & Contents;
}

/** In the oldest version that can hold the model. */
export function toStored(manifest: Manifest, backbone: StoredManifest['backbone'], contents: Contents): StoredManifest {
  const fields = structuredClone({ ...manifest, ...contents });
  const version = MIGRATIONS.filter(({ down }) => down(fields)).at(-1)?.version ?? 1;
  const pooling = backbone === TFJS_KIND ? 'embedding' : 'depthwise-means';
  return { format: 'rung', version, backbone, pooling, ...fields } as StoredManifest;
}
