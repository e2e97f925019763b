/** The JSON inside a project backup. See docs/studio.md. */
import * as z from 'zod/mini';
import { LIMITS } from '../../ordinal/basics';
import { effortSchema, evaluationSchema, manifestSchema, metricSchema } from '../../ordinal/formats';
import type { Project, ProjectPicture, Run, RunScores, Settings } from '../project/types';

export const BACKUP_FORMAT = 'rung-project';
export const BACKUP_VERSION = 6;

const { scale, report, preprocessing } = manifestSchema.shape;
const optionalNumber = z.optional(z.number());
const optionalText = z.optional(z.string());
const someNumbers = z.optional(z.array(z.nullable(z.number())));
const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const count = z.int().check(z.gte(0), z.lte(2 ** 31));
const namedFile = z.optional(z.object({ name: z.string(), hash }));

function distinct<T extends { id: unknown }>(items: readonly T[]): boolean {
  return new Set(items.map((item) => item.id)).size === items.length;
}

const settings: z.ZodMiniType<Settings> = z.object({
  metric: metricSchema,
  costLevelIds: z.optional(z.array(id)),
  effort: effortSchema,
  backbone: z.enum(['general', 'faces']),
  cropped: z.boolean(),
  region: preprocessing.shape.region,
  inputSize: optionalNumber,
  augmentation: z.object({ mirror: z.boolean(), geometry: z.boolean(), colour: z.boolean() }),
  backend: z.enum(['auto', 'webgl', 'wasm']),
  seed: z.number(),
  base: namedFile,
  extraBackbone: namedFile,
});

const level = z.object({
  id,
  label: z.string(),
  value: optionalNumber,
  min: optionalNumber,
  max: optionalNumber,
  aliases: z.optional(z.array(z.string())),
});

const comparison = z
  .object({ left: count, right: count, higher: z.optional(z.enum(['left', 'right'])), rater: optionalText })
  .check(z.refine(({ left, right }) => left !== right));

const levels = z.array(level).check(z.maxLength(LIMITS.levels), z.refine(distinct));
const former = z.object({ levels, unit: optionalText, labels: z.array(z.object({ pictureId: count, levelId: id })) });

const project: z.ZodMiniType<Omit<Project, 'id'>> = z.object({
  name: z.string(),
  levels,
  unit: optionalText,
  orderGuessed: z.optional(z.boolean()),
  settings,
  adapts: z.optional(z.object({ name: z.string(), hash: z.optional(hash), scale, former: z.optional(former) })),
  runId: z.optional(id),
  lastRunNumber: z.optional(count),
  site: z.optional(z.object({ title: optionalText, description: optionalText })),
  comparisons: z.optional(z.array(comparison).check(z.maxLength(LIMITS.comparisons))),
  comparedAtCut: z.optional(count),
  cuts: z.optional(z.object({ names: z.optional(z.array(z.string())), shares: z.optional(z.array(z.number())) })),
  best: z.optional(z.enum(['high', 'low'])),
  corrections: z.optional(z.array(z.object({ file: z.string(), label: z.string(), added: z.optional(z.boolean()) }))),
  importLeft: z.optional(count),
});

const picture: z.ZodMiniType<ProjectPicture> = z.object({
  id: count,
  hash,
  name: z.string(),
  path: optionalText,
  levelId: z.optional(id),
  value: optionalNumber,
  subject: optionalText,
  split: z.optional(z.enum(['train', 'validation', 'test'])),
  columns: z.optional(z.record(z.string(), z.string())),
  ratings: z.optional(z.array(z.object({ rater: z.string(), levelId: id }))),
  settled: z.optional(z.boolean()),
  picked: z.optional(z.boolean()),
  rankedAs: z.optional(id),
  rank: z.optional(count),
  guessId: z.optional(id),
});

export const backupSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  /** Versions 2 to 6 only add fields, so all are read alike. */
  version: z.literal([1, 2, 3, 4, 5, BACKUP_VERSION]),
  project,
  pictures: z.array(picture).check(z.refine(distinct)),
  runs: z.array(id).check(z.refine((ids) => new Set(ids).size === ids.length)),
});

const scored = { pictureIds: z.array(count), truths: z.array(count), scores: z.array(z.number()) };

const run: z.ZodMiniType<Omit<Run, 'id'>> = z.object({
  number: count,
  finishedAt: z.number().check(z.gte(0), z.lte(8e15)),
  settings,
  scale,
  levelIds: z.array(id),
  report,
  computed: count,
  automatic: z.optional(z.boolean()),
  adaptedFrom: optionalText,
  test: z.optional(z.object({ evaluation: evaluationSchema, ...scored, copyIds: z.optional(z.array(count)) })),
});

const scores: z.ZodMiniType<RunScores> = z.object({
  ...scored,
  judged: z.array(z.boolean()),
  test: z.array(z.boolean()),
  tested: z.optional(z.array(z.boolean())),
  values: someNumbers,
  estimates: someNumbers,
  scenes: someNumbers,
  seen: z.optional(z.object({ hashes: z.array(hash), subjects: z.array(z.string()) })),
  problems: z.array(z.object({ file: z.string(), message: z.string() })),
});

/** The studio indexes these lists by level and by row, so their lengths must agree. */
function consistent(stored: { run: Omit<Run, 'id'>; scores: RunScores }): boolean {
  const { levelIds, report: found, scale: used } = stored.run;
  const { pictureIds, problems, seen, ...columns } = stored.scores;
  const byLevel = [levelIds, found.counts, found.figures.confusion, ...found.figures.confusion];
  return (
    byLevel.every(({ length }) => length === used.levels.length) &&
    Object.values(columns).every(({ length }) => length === pictureIds.length) &&
    columns.truths.every((truth) => truth < used.levels.length)
  );
}

export const runSchema = z.object({ run, scores }).check(z.refine(consistent));
