/**
 * What a project stores: each record's schema, and its type. They hold what people said and did. Labels, and whether a
 * run is out of date, are worked out from them. To change one, add a step to store/migrations.ts.
 */
import * as z from 'zod/mini';
import {
  distinct,
  LIMITS,
  type Comparison,
  type Evaluation,
  type Metric,
  type Report,
  type Scale,
} from '../../ordinal/basics';
import { effortSchema, evaluationSchema, manifestSchema, metricSchema } from '../../ordinal/formats';

const optionalNumber = z.optional(z.number());
const optionalText = z.optional(z.string());
const optionalFlag = z.optional(z.boolean());
const count = z.int().check(z.gte(0), z.lte(2 ** 31));
const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const runId = z.string().check(z.regex(/^[\w-]{1,64}$/));
const levelId = z.string();
const scale: z.ZodMiniType<Scale> = manifestSchema.shape.scale;
const report: z.ZodMiniType<Report> = manifestSchema.shape.report;
const hasDistinctIds = z.refine<{ id: unknown }[]>((all) => distinct(all.map(({ id }) => id)).length === all.length);

const numbers = { value: optionalNumber, min: optionalNumber, max: optionalNumber };

/** Ratings name a level by its id, so no edit of the scale has to touch them. */
const level = z.object({
  id: levelId,
  label: z.string(),
  ...numbers,
  /** Its earlier names, and those of the levels merged into it. Later imports that use them land here. */
  aliases: z.optional(z.array(z.string())),
  /** The levels that it has taken the place of, by a merge or a new scale. Ratings of those count here. */
  replaces: z.optional(z.array(z.object({ id: levelId, ...numbers }))),
});
export type ProjectLevel = z.infer<typeof level>;

const projectScale = z.object({
  levels: z.array(level).check(z.maxLength(LIMITS.levels), hasDistinctIds),
  unit: optionalText,
});
export type ProjectScale = z.infer<typeof projectScale>;

/** Where it is absent, the held-out pictures decide. */
const choice = z.optional(z.boolean());
const region = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const modelFile = z.optional(z.object({ name: z.string(), hash }));

const settings = z.object({
  metric: metricSchema as z.ZodMiniType<Metric>,
  /** With own costs: the level behind each of their rows and columns. */
  costLevelIds: z.optional(z.array(levelId)),
  effort: effortSchema,
  backbone: z.enum(['general', 'faces']),
  cropped: z.boolean(),
  region: z.optional(region),
  inputSize: optionalNumber,
  augmentation: z.object({ mirror: choice, geometry: choice, colour: choice, sharpness: choice }),
  backend: z.enum(['auto', 'webgl', 'wasm']),
  seed: z.number(),
  /** A MobileNet to start from, in place of the built-in one. */
  base: modelFile,
  /** DINOv2, if the model is to have it. */
  extraBackbone: modelFile,
});
export type Settings = z.infer<typeof settings>;

const adaptedModel = z.object({
  /** As it reads within a sentence. */
  name: z.string(),
  /** Of its file. The age model has none. */
  hash: z.optional(hash),
  scale,
  /** The project's scale before it took the model's. */
  ownScale: z.optional(projectScale),
});
export type AdaptedModel = z.infer<typeof adaptedModel>;

/** Of two items, by their ids. With no `higher` they are about the same. */
const comparison = z
  .object({ left: count, right: count, higher: z.optional(z.enum(['left', 'right'])), rater: optionalText })
  .check(z.refine(({ left, right }) => left !== right));
export type ProjectComparison = z.infer<typeof comparison>;

const project = z.object({
  name: z.string(),
  ...projectScale.shape,
  /** The order of the levels is an import's guess that nobody has confirmed. */
  orderGuessed: optionalFlag,
  settings,
  /** Runs adapt it while the project has its scale, and otherwise train a new model. */
  adapts: z.optional(adaptedModel),
  /** The hashes of the model files that it keeps. One that is no longer in use stays for undo, like a removed item. */
  modelFiles: z.array(hash),
  /** The run whose model is in use. */
  runId: z.optional(runId),
  /** So that the number of a deleted run, or the id of a deleted item, is not given again. */
  lastRunNumber: count,
  lastItemId: count,
  /** What was typed for the published site. */
  site: z.optional(z.object({ title: optionalText, description: optionalText })),
  /** What is saved with each of its models. Without a `name` that is the project's. Each run finds the rule's cut anew. */
  about: z.optional(
    z.object({
      name: optionalText,
      note: optionalText,
      rule: z.optional(z.object({ side: z.enum(['atLeast', 'atMost']), levelId, maxMiss: z.number() })),
    }),
  ),
  /** Oldest first. */
  comparisons: z.array(comparison).check(z.maxLength(LIMITS.comparisons)),
  /** How many comparisons there were when their order was last cut into levels. */
  comparedAtCut: z.optional(count),
  /** What was set in Order and cuts: the levels' names, and each cut as the share of the order below it. */
  cuts: z.optional(z.object({ names: z.optional(z.array(z.string())), shares: z.optional(z.array(z.number())) })),
  /** The end of the scale that gets the most stars, and that "the best few" come from. */
  best: z.enum(['high', 'low']),
  /** Of graded files outside the project, by their size and path. An `added` one has gone into the project since, under its `hash`. */
  corrections: z.record(z.string(), z.object({ label: z.string(), added: optionalFlag, hash: z.optional(hash) })),
  /** How many pictures the last import had still to add. It is absent once an import has come to its end. */
  importLeft: z.optional(count),
});
export type Project = z.infer<typeof project> & { id: string };

const byPerson = {
  /** An exact number within the level, such as an age within its band. */
  value: optionalNumber,
  /** The number that the item had under another level. It counts again if the item goes back there. */
  unusedValue: optionalNumber,
  /** The item was not drawn at random: the model picked it, or was wrong about it. It trains, but counts in no figure. */
  picked: optionalFlag,
};

/** What somebody said of an item. */
const rating = z.discriminatedUnion('by', [
  /** An item has at most one of each rater. A label that came with no name has the empty one. */
  z.object({ by: z.literal('rater'), rater: z.string(), levelId, ...byPerson }),
  /** A label that someone chose over the raters' own. With no level, it says that the item has none. */
  z.object({ by: z.literal('settlement'), levelId: z.optional(levelId), ...byPerson }),
  /** From cuts through a ranking, with its place there from 0. It trains, but counts in no figure. */
  z.object({ by: z.literal('ranking'), levelId, rank: z.optional(count) }),
  /** The model's answer, which that rater accepted. It is no label: it neither trains nor counts. */
  z.object({ by: z.literal('model'), rater: z.string(), levelId }),
]);
export type Rating = z.infer<typeof rating>;

/** A file. The same bytes are stored once, under their SHA-256. */
const picture = z.object({
  hash,
  name: z.string(),
  /** Its path through the zip that it came in. It becomes its name if another picture has the same. */
  path: optionalText,
});
export type Picture = z.infer<typeof picture>;

const split = z.optional(z.enum(['train', 'validation', 'test']));

/** What gets a label: a picture within a project, or a box in one. */
const item = z.object({
  /** Unique within its project, and rising in the order of import. */
  id: count,
  ...picture.shape,
  /** A box's place in its picture, as fractions. */
  region: z.optional(region),
  /** Of a whole picture: every object on it has a box. */
  complete: optionalFlag,
  subject: optionalText,
  split,
  /** The other cells of its row in a label table, by heading. */
  columns: z.optional(z.record(z.string(), z.string())),
  ratings: z.array(rating),
  /** A removed item is kept, for undo, until the project is next opened while no other tab has it. */
  removed: optionalFlag,
});
export type Item = z.infer<typeof item>;

const testScores = z.object({
  evaluation: evaluationSchema as z.ZodMiniType<Evaluation>,
  /** Of the project's test set when it was scored. */
  digest: z.number(),
  /** Scored with the run, after it, or after it by a release that did not look for near copies. */
  when: z.enum(['run', 'later', 'later-unchecked']),
  /** Those that were scored after the run. */
  scores: z.array(z.object({ id: count, score: z.number() })),
  /** The items that were left out as near copies of the run's own. */
  copyIds: z.array(count),
});
export type TestScores = z.infer<typeof testScores>;

/** A finished run. Its model and its scores are stored beside it. */
const run = z.object({
  id: runId,
  /** Counts from 1 within the project. */
  number: count,
  finishedAt: z.number().check(z.gte(0), z.lte(8e15)),
  settings,
  scale,
  /** The project's levels when it ran, in the scale's order. */
  levelIds: z.array(levelId),
  report,
  /** How many pictures' features it computed. The others' were cached. */
  computed: count,
  /** It started by itself, while someone was rating. The next such run replaces it. */
  automatic: optionalFlag,
  /** The name of the model that it adapted. */
  adaptedFrom: optionalText,
  test: z.optional(testScores),
});
export type Run = z.infer<typeof run>;

/** An item as a run was given it. */
const input = z.object({
  id: count,
  hash: z.string(),
  level: count,
  value: optionalNumber,
  subject: optionalText,
  split,
  trainOnly: optionalFlag,
  region: z.optional(region),
  partial: optionalFlag,
});
export type RunInput = z.infer<typeof input>;

/** As in `RunDetails`: from weights that never saw the item. */
const outcome = z.object({
  score: z.number(),
  judged: z.boolean(),
  tested: optionalFlag,
  scene: optionalNumber,
  estimate: optionalNumber,
});

const scores = z.object({
  inputs: z.array(z.object({ ...input.shape, outcome: z.optional(outcome) })),
  /** As in `RunDetails`. */
  found: z.optional(z.record(z.string(), z.array(region))),
  problems: z.array(z.object({ file: z.string(), message: z.string() })),
});
export type RunScores = z.infer<typeof scores>;

/** The views index these lists by level, so their lengths must agree. */
export const resultsSchema = z.object({ run, scores }).check(
  z.refine(({ run: { levelIds, report, scale }, scores: { inputs } }) => {
    const byLevel = [levelIds, report.counts, report.figures.confusion, ...report.figures.confusion];
    const levels = scale.levels.length;
    return byLevel.every(({ length }) => length === levels) && inputs.every(({ level }) => level < levels);
  }),
);
export type Results = z.infer<typeof resultsSchema>;

export const backupSchema = z.object({
  project,
  items: z.array(item).check(hasDistinctIds),
  runs: z.array(runId).check(z.refine((ids) => distinct(ids).length === ids.length)),
});

export interface Contents {
  readonly project: Project;
  readonly items: readonly Item[];
  /** Oldest first. */
  readonly runs: readonly Run[];
}

export interface FinishedRun extends Results {
  model: Blob;
}

/** All that a run was started with. It is kept until the run ends, so that a reload can go on with it. */
export interface RunPlan extends Pick<Run, 'id' | 'settings' | 'scale' | 'levelIds' | 'automatic'> {
  adapts?: AdaptedModel;
  inputs: (RunInput & { name: string })[];
  comparisons?: Comparison[];
  /** Complete pictures with no box. */
  background?: Pick<Item, 'hash' | 'name' | 'subject' | 'split'>[];
  /** The hashes of a few pictures with no label. */
  unlabelled?: string[];
  /** How often a tab has crashed while it ran this. */
  crashes: number;
}

/** A whole project, apart from any browser. */
export interface Backup {
  project: Omit<Project, 'id'>;
  items: Item[];
  runs: FinishedRun[];
  files: { hash: string; blob: Blob }[];
}
