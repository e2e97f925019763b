/** The stages of a run: the quick one, then fine-tuning if the effort asks for it, and the better of the two. */
import { withAdvice } from '../text/advice';
import { featureCountOf, type Backbone } from '../models/backbone';
import { RungError } from '../math/errors';
import type { Weights } from '../models/mobilenet-v2';
import { mean, pick } from '../math/numbers';
import { phi } from '../math/phi';
import { membersOf } from '../math/splits';
import type { Note, TrainingRequest, Problem, Progress, Report, RunDetails } from '../math/types';
import { valuesOf } from '../math/units';
import { sha256 } from '../files/hash';
import { describeModel } from '../files/manifest';
import type { ModelFile } from '../files/model-file';
import type { Device } from '../backends/device';
import { openExtractor } from '../models/extractor';
import type { Workspace } from './workspace';
import { conclude, type Conclusion } from './conclude';
import { extract, type Extracted } from './features';
import { fineTune, type Checkpoint } from './fine-tune';
import { averagedWith, fitHead, type FittedHead, type Task } from './head/fit';
import { objectiveOf } from './head/objective';
import { FeatureTable, SMALL_TABLE } from './head/table';
import { divergedNote, FROZEN, overlapNotes, sceneNotes, storageNote, TOO_FEW_TO_TUNE, TUNING_LOST } from './notes';
import { Pictures, type HashedSample } from './pictures';
import { planSplits, type Plan } from './plan';
import type { Part, ProgressMeter } from './progress';
import { checkLevelsInUse, DEFAULT_AUGMENTATION, type Tuning } from './recipe';
import { scenesOf } from './scenes';
import type { Start } from './start';

/** A hold-out smaller than this cannot say which stage is better. */
const MIN_HOLD_OUT = 4;

export interface Trained {
  readonly file: ModelFile;
  readonly details: RunDetails;
}

export interface Circumstances {
  readonly device: Device;
  /** The address of the site's models. */
  readonly models: string;
  readonly batchSize: number;
  /** From an earlier try at this same run. */
  readonly resume?: Checkpoint;
  onProgress(progress: Progress): void;
  onQuickModel(trained: Trained): Promise<void>;
  onCheckpoint(checkpoint: Checkpoint): void;
}

/** A backbone with its head, judged. */
interface Stage {
  readonly name: Report['stage'];
  readonly backbone: Backbone;
  readonly standard: ModelFile['standard'];
  readonly fitted: FittedHead;
  readonly conclusion: Conclusion;
}

export class Stages {
  private readonly pictures: Pictures;
  private readonly notes: Note[] = [];
  private readonly problems: Problem[] = [];
  /** The samples that could be read. A row is an index into these. */
  private readonly usable: HashedSample[] = [];
  /** By row, for those that look like others. */
  private readonly scenes = new Map<number, number>();
  private computed = 0;

  constructor(
    private readonly order: TrainingRequest,
    private readonly samples: readonly HashedSample[],
    private readonly start: Start,
    private readonly tuning: Tuning | undefined,
    private readonly circumstances: Circumstances,
    private readonly meter: ProgressMeter,
    private readonly workspace: Workspace | undefined,
    private readonly startedAt: number,
  ) {
    this.pictures = new Pictures(start.preprocessing, start.finder, tuning !== undefined);
    if (circumstances.device.note) this.notes.push({ kind: 'backend', message: circumstances.device.note });
  }

  private get task(): Task {
    const { scale, metric = 'mae', seed = 0 } = this.order;
    return { levels: this.usable.map(({ level }) => level), levelCount: scale.levels.length, metric, seed };
  }

  /** The table of the pictures' features under a backbone. `admit` sees every picture, and says if it gets a row. */
  private async tabulate(
    backbone: Backbone,
    samples: readonly HashedSample[],
    part: Part,
    admit: (extracted: Extracted) => boolean,
  ): Promise<FeatureTable> {
    const { device, batchSize } = this.circumstances;
    const network = await openExtractor(device.kernels, backbone);
    const all = extract(
      network,
      this.pictures,
      samples,
      Math.min(batchSize, device.kernels.batchSize),
      part === 'features' ? this.workspace : undefined,
    );
    const { meter } = this;
    async function* admitted(): AsyncGenerator<{ features: Float32Array; counted: boolean }> {
      let done = 0;
      for await (const extracted of all) {
        const { sample, features, cached } = extracted;
        if (admit(extracted) && features instanceof Float32Array) yield { features, counted: sample.split !== 'test' };
        meter.report(part, ++done, samples.length, cached);
      }
    }
    try {
      meter.report(part, 0, samples.length);
      const kernels = samples.length <= SMALL_TABLE ? await device.forSmallWork() : device.kernels;
      return await FeatureTable.from(kernels, featureCountOf(backbone), admitted());
    } finally {
      network.dispose();
    }
  }

  private judge(name: Stage['name'], backbone: Backbone, table: FeatureTable, plan: Plan, fitted: FittedHead): Stage {
    const { scale } = this.order;
    const values = valuesOf(scale, this.usable);
    const conclusion = conclude({ ...fitted, distances: table.distances }, plan, this.task, { scale, values });
    return { name, backbone, standard: table.standard, fitted, conclusion };
  }

  private async plan({ sketches }: FeatureTable): Promise<Plan> {
    const scenes = await scenesOf(this.usable, sketches, this.pictures, this.workspace);
    const samples = this.usable.map((sample, row) => ({ ...sample, scene: scenes[row] }));
    const plan = planSplits(samples, this.task.seed);
    membersOf(scenes)
      .filter((rows) => rows.length > 1)
      .forEach((rows, scene) => rows.forEach((row) => this.scenes.set(row, scene)));
    this.notes.push(...sceneNotes(samples, plan.method !== 'optimistic'), ...overlapNotes(samples, plan));
    return plan;
  }

  private async quickStage(): Promise<{ quick: Stage; plan: Plan }> {
    const table = await this.tabulate(this.start.backbone, this.samples, 'features', ({ sample, features, cached }) => {
      if (features instanceof RungError) this.problems.push({ file: sample.name, message: features.message });
      else this.usable.push(sample);
      if (features instanceof Float32Array && !cached) this.computed++;
      return features instanceof Float32Array;
    });
    try {
      const [problem] = this.problems;
      checkLevelsInUse(this.usable, problem && ` ${this.problems.length} could not be used. ${problem.message}`);
      const plan = await this.plan(table);
      const fitted = await fitHead(table, plan, this.task, (done, total) => this.meter.report('head', done, total));
      return { quick: this.judge('quick', this.start.backbone, table, plan, fitted), plan };
    } finally {
      table.dispose();
    }
  }

  private async tunedStage(quick: Stage, plan: Plan, start: Weights, tuning: Tuning): Promise<Stage | undefined> {
    const { order, circumstances, workspace, task } = this;
    const [split] = plan.splits;
    const augmentation = { ...DEFAULT_AUGMENTATION, ...order.augmentation };
    const facts = [this.start.signature, this.usable.map(({ hash }) => hash), task, split, tuning, augmentation];
    const signature = await sha256(new Blob([JSON.stringify(facts)]));
    const { weights, evenWeights = weights, scores, trained } = quick.fitted;
    const { tuned, curve, divergedAt } = await fineTune({
      kernels: circumstances.device.kernels,
      backbone: start,
      tuning,
      task,
      split,
      augmentation,
      batchSize: circumstances.batchSize,
      quick: { standard: quick.standard, weights, evenWeights, scores: scores.map((score) => phi(trained, score)) },
      resume: circumstances.resume ?? (await workspace?.getCheckpoint<Checkpoint>(signature)),
      raster: (row) => this.pictures.raster(this.usable[row]),
      onStep: (done, total, points) => {
        this.meter.curve = points;
        this.meter.report('tuning', done, total);
      },
      onEpoch: async (checkpoint) => {
        circumstances.onCheckpoint(checkpoint);
        await workspace?.putCheckpoint(signature, checkpoint);
      },
    });
    this.meter.curve = curve;
    if (divergedAt !== undefined) this.notes.push(divergedNote(divergedAt));
    if (!tuned) return undefined;
    const backbone: Backbone = { kind: 'mobilenet-v2', weights: tuned.backbone };
    const table = await this.tabulate(backbone, this.usable, 'tunedFeatures', ({ features }) => {
      if (features instanceof RungError) throw features;
      return true;
    });
    try {
      // The backbone has seen all but the hold-out, so that alone can judge it. As in cross-validation, the final head
      // then learns from the judges too.
      const method = plan.method === 'optimistic' ? plan.method : 'hold-out';
      const held: Plan = { ...plan, method, splits: [split], others: [] };
      // Tuning makes every feature follow the labels that it saw, so their relevance is the one that they had before.
      const refitted = await fitHead(table, held, task, (done, total) => this.meter.report('tunedHead', done, total), {
        phiLearns: false,
        evidence: quick.fitted.evidence.slice(0, 2),
      });
      const fitted = tuned.head ? await averagedWith(refitted, tuned.head, table) : refitted;
      return this.judge('fine-tuned', backbone, table, held, fitted);
    } finally {
      table.dispose();
    }
  }

  /** By the loss, which says more than the metric on a small hold-out, since it sees how near each miss was. */
  private isBetter(tuned: Stage, quick: Stage, { splits: [{ fit, judge }] }: Plan): boolean {
    const { metric, levels, levelCount } = this.task;
    const objective = objectiveOf(metric, pick(levels, fit), levelCount);
    const loss = ({ fitted: { scores, trained } }: Stage, row: number): number =>
      objective.loss(phi(trained, scores[row]), levels[row]);
    return mean(judge.map((row) => loss(quick, row) - loss(tuned, row))) >= 0;
  }

  private result({ name, backbone, standard, fitted, conclusion }: Stage, quick: Stage): Trained {
    const { findings, answers, distinct } = conclusion;
    const failure = this.workspace?.failure;
    const plain: Report = {
      ...findings,
      metric: this.task.metric,
      effort: this.order.effort ?? 'standard',
      seed: this.task.seed,
      stage: name,
      curve: this.meter.curve,
      learningCurve: quick.fitted.learningCurve,
      notes: [...findings.notes, ...this.notes, ...(failure ? [storageNote(failure)] : [])],
      seconds: (performance.now() - this.startedAt) / 1000,
    };
    const rows = new Map(this.usable.map((sample, row) => [sample, row]));
    const scores = this.samples.map((sample) => {
      const row = rows.get(sample);
      if (row === undefined) return null;
      const answer = answers.get(row) ?? quick.conclusion.answers.get(row);
      const tested = sample.split === 'test';
      return {
        score: answer?.score ?? phi(quick.conclusion.thresholds, quick.fitted.scores[row]),
        judged: answers.has(row) && !tested,
        ...(answers.has(row) && tested && { tested }),
        ...(this.scenes.has(row) && { scene: this.scenes.get(row) }),
      };
    });
    const judged = [...answers].filter(([row]) => this.usable[row].split !== 'test');
    const report = withAdvice(plain, this.order.scale, {
      scores: judged.map(([, { score }]) => score),
      truths: judged.map(([row]) => this.usable[row].level),
      distinct,
    });
    const manifest = describeModel(backbone.kind, this.order.scale, this.start.preprocessing, conclusion, report);
    return {
      file: { manifest, backbone, head: fitted.head, standard },
      details: { scores, problems: this.problems, computed: this.computed },
    };
  }

  async finish(): Promise<Trained> {
    const { quick, plan } = await this.quickStage();
    let kept = quick;
    const { backbone } = this.start;
    if (!this.tuning) return this.result(quick, quick);
    if (backbone.kind !== 'mobilenet-v2') {
      this.notes.push(FROZEN);
    } else if (plan.splits[0].judge.length < MIN_HOLD_OUT) {
      this.notes.push(TOO_FEW_TO_TUNE);
    } else {
      await this.circumstances.onQuickModel(this.result(quick, quick));
      const tuned = await this.tunedStage(quick, plan, backbone.weights, this.tuning);
      if (tuned && this.isBetter(tuned, quick, plan)) kept = tuned;
      else if (tuned) this.notes.push(TUNING_LOST);
    }
    return this.result(kept, quick);
  }
}
