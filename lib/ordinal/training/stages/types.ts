/** What the stages of a run hand to each other. */
import type { Device } from '../../backends/device';
import type { Preprocessing } from '../../files/manifest';
import type { ModelFile } from '../../files/model-file';
import type { Finders } from '../../finders/finders';
import type { Cause } from '../../math/novelty';
import type { Change, ChangeFigures, Note, Problem, Progress, Report, RunDetails } from '../../math/types';
import type { MainBackbone, Part } from '../../models/backbone';
import type { Conclusion } from '../conclude';
import type { Helpers } from '../features';
import type { Checkpoint } from '../fine-tune';
import type { FittedHead, Task } from '../head/fit';
import type { FittedFinder } from '../objects/fit-finder';
import type { PartPlan, PlannedPart } from '../parts';
import type { HashedSample, Pictures } from '../pictures';
import type { Plan } from '../plan';
import type { ProgressMeter } from '../progress';
import type { RunSettings } from '../request';
import type { Views } from '../draw-views';
import type { FeatureStore, Workspace } from '../workspace';

export interface Trained {
  readonly file: ModelFile;
  readonly details: RunDetails;
}

/** What a worker has for all its work. */
export interface Engine {
  readonly device: Device;
  readonly finders: Finders;
  /** The address of the site's models. */
  readonly models: string;
}

export interface RunOptions extends Engine {
  /** How many earlier tries ran out of memory. Each halves the batch. */
  readonly memoryFaults: number;
  /** From an earlier try at this same run. */
  readonly resume?: Checkpoint;
  /** Without them, this worker finds all the features itself. */
  readonly helpers?: Helpers;
  /** Of a run that has had to start again. */
  readonly startedAt?: number;
  /** The finder, once it is learned. */
  readonly objects?: FittedFinder;
  onProgress(progress: Progress): void;
  onQuickModel(trained: Trained): Promise<void>;
  onCheckpoint(checkpoint: Checkpoint): void;
}

/** What every stage works with. */
export interface Run extends RunOptions {
  readonly settings: RunSettings;
  readonly samples: readonly HashedSample[];
  /** A few of those that were given. */
  readonly unlabelled: readonly HashedSample[];
  /** The main backbone, as the run starts from it. */
  readonly backbone: MainBackbone;
  readonly parts: PartPlan;
  /** The pictures at the quick model's input size, and at the blend's. They may be the same object. */
  readonly pictures: Pictures;
  readonly inputs: Pictures;
  readonly meter: ProgressMeter;
  readonly workspace?: Workspace;
  /** The quick stage's features. */
  readonly cache?: FeatureStore;
  /** Names all that they depend on, besides the mirror. */
  readonly signature: string;
  /** Names what else those of a part of the blend depend on. */
  signatureOfPart(part: Part): Promise<string>;
  readonly startedAt: number;
}

/** The samples as the first pass over their pictures found them. */
export interface Dataset {
  /** The samples that could be read. A row is an index into these. */
  readonly usable: readonly HashedSample[];
  readonly problems: Problem[];
  /** How many pictures' features were not in the cache. */
  readonly computed: number;
  /** By row, the number that it shares with the pictures that look like it. */
  readonly scenes: readonly number[];
  readonly task: Task;
  /** The task, with the metric whose loss the heads and the network learn by. */
  readonly learning: Task;
  /** Whether fine-tuning is long enough to start from a head whose features all count alike. */
  readonly longRun: boolean;
  readonly plan: Plan;
  readonly notes: readonly Note[];
  readonly compared: Report['compared'];
  /** Their rows follow the pictures'. The first model of a longer run has none yet. */
  readonly views: Views;
  readonly ignored: readonly Change[];
}

/** A network of the model, with a head of its own. */
export interface FittedPart extends PlannedPart {
  readonly standard: ModelFile['standard'];
  readonly fitted: FittedHead;
  /** By row, how far its features lie from the others'. */
  readonly distances: readonly number[];
  /** For each change, the mean step that it makes in the standardised features. */
  readonly causes: readonly Cause[];
}

/** A whole model, evaluated. */
export interface Candidate extends Omit<ModelFile, 'manifest'> {
  readonly stage: Report['stage'];
  readonly preprocessing: Preprocessing;
  readonly conclusion: Conclusion;
  readonly changes: ChangeFigures[];
}
