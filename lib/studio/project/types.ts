/** The plain data of a studio project, as it is stored and backed up. */
import {
  DEFAULTS,
  type Augmentation,
  type Backend,
  type Box,
  type Comparison,
  type Effort,
  type Evaluation,
  type Level,
  type Metric,
  type Problem,
  type Report,
  type Sample,
  type Scale,
} from '../../ordinal/basics';

/** Pictures point at a level by its id, so that renaming and reordering touch no picture. */
export interface ProjectLevel extends Level {
  id: string;
  /** Its earlier names, and those of the levels merged into it. Later imports that use them land here. */
  aliases?: string[];
}

export interface Settings {
  metric: Metric;
  /** The level behind each row and column of own costs. Without them, those are in the scale's order. */
  costLevelIds?: string[];
  effort: Effort;
  backbone: 'general' | 'faces';
  cropped: boolean;
  region?: Box;
  inputSize?: number;
  augmentation: Augmentation;
  backend: Backend;
  seed: number;
  /** The file that holds a MobileNet to start from, in place of the built-in one. */
  base?: { name: string; hash: string };
  /** The file that holds DINOv2, if the model is to have it. */
  extraBackbone?: { name: string; hash: string };
}

/** A model that runs adapt. */
export interface AdaptedModel {
  /** As it reads within a sentence. */
  name: string;
  /** Of its file. The age model has none. */
  hash?: string;
  scale: Scale;
  /** What the project had before it took that scale. */
  former?: FormerScale;
}

export interface FormerScale {
  levels: ProjectLevel[];
  unit?: string;
  labels: { pictureId: number; levelId: string }[];
}

export interface Project {
  id: string;
  name: string;
  levels: ProjectLevel[];
  unit?: string;
  /** The order of the levels is an import's guess that nobody has confirmed. */
  orderGuessed?: boolean;
  settings: Settings;
  /** Runs adapt it while the project has its scale, and otherwise train a new model. */
  adapts?: AdaptedModel;
  /** The run whose model is in use. */
  runId?: string;
  /** The highest number that a run has had, so that a deleted run's is not given again. */
  lastRunNumber?: number;
  /** What was typed for the published site. */
  site?: { title?: string; description?: string };
  /** Oldest first. */
  comparisons?: ProjectComparison[];
  /** How many comparisons there were when their order was last cut into levels. */
  comparedAtCut?: number;
  /** What was set in Order and cuts: the levels' names, and each cut as the share of the order below it. */
  cuts?: { names?: string[]; shares?: number[] };
  /** The end of the scale that gets the most stars, and that "the best few" come from. By default it is the high one. */
  best?: 'high' | 'low';
  /** Of files that were graded but are not in the project, oldest first. */
  corrections?: FileCorrection[];
  /** How many pictures the last import had still to add. It is absent once an import has come to its end. */
  importLeft?: number;
}

export interface FileCorrection {
  /** Its size and its path. */
  file: string;
  label: string;
  /** It has gone into the project. */
  added?: boolean;
}

/** Of two pictures, by their ids. With no `higher` they are about the same. */
export interface ProjectComparison {
  left: number;
  right: number;
  higher?: 'left' | 'right';
  rater?: string;
}

export interface Rating {
  rater: string;
  levelId: string;
}

export interface ProjectPicture {
  /** Unique within its project, and rising in the order of import. */
  id: number;
  /** The SHA-256 of its file, in hex. */
  hash: string;
  name: string;
  /** Its path through the zip that it came in. It becomes its name if another picture has the same. */
  path?: string;
  /** Absent, or naming no level, while the picture is unlabelled. */
  levelId?: string;
  value?: number;
  subject?: string;
  split?: Sample['split'];
  /** The other cells of its row in a label table, by heading. */
  columns?: Sample['columns'];
  /** Each rater's own level. The label is their median, until someone has `settled` it. */
  ratings?: Rating[];
  settled?: boolean;
  /** It got its label because the model picked it, or was wrong about it. It trains, but counts in no figure. */
  picked?: boolean;
  /** The level that cuts through a ranking gave it. While that is its label, it trains but counts in no figure. */
  rankedAs?: string;
  /** Its place in that ranking, from 0 for the lowest. */
  rank?: number;
  /** The model's answer, which someone accepted. It is no label: it neither trains nor counts. */
  guessId?: string;
  /** A removed picture is kept, for undo, until the project is next opened while no other tab has it. */
  removed?: boolean;
}

export interface Contents {
  project: Project;
  pictures: readonly ProjectPicture[];
}

/** A finished run. Its model and its scores are stored beside it. */
export interface Run {
  id: string;
  /** Counts from 1 within the project. */
  number: number;
  finishedAt: number;
  settings: Settings;
  scale: Scale;
  /** The project's levels when it ran, in the scale's order. */
  levelIds: string[];
  report: Report;
  /** How many pictures' features it computed. The others' were cached. */
  computed: number;
  /** It started by itself, while someone was rating. The next such run replaces it. */
  automatic?: boolean;
  /** The name of the model that it adapted. */
  adaptedFrom?: string;
  /** The test set as it was last scored, if that was after the run. */
  test?: TestScores;
}

export interface TestScores {
  evaluation: Evaluation;
  pictureIds: number[];
  truths: number[];
  scores: number[];
  /** The test pictures that were left out as near copies of the run's own. Before backup version 6 none were looked for. */
  copyIds?: number[];
}

/** A run's out-of-sample scores, as columns of equal length. */
export interface RunScores {
  pictureIds: number[];
  /** Each picture's level when it ran. */
  truths: number[];
  scores: number[];
  /** Whether the score is behind the report's figures. */
  judged: boolean[];
  /** Whether the picture was in the test set, and so was never trained on. */
  test: boolean[];
  /**
   * Whether the score is behind the report's test figures. A run of backup version 1 lacks this, and its scores that
   * are not `judged` may come from weights that saw the picture.
   */
  tested?: boolean[];
  /** On a scale of numbers: each picture's own when it ran, and the model's. Runs before backup version 3 lack them. */
  values?: (number | null)[];
  estimates?: (number | null)[];
  /** Near-identical pictures share a number. Runs before backup version 3 lack this. */
  scenes?: (number | null)[];
  /** The files and the subjects that the run learned from or was calibrated on. */
  seen?: { hashes: string[]; subjects: string[] };
  problems: Problem[];
}

export interface Results {
  run: Run;
  scores: RunScores;
}

export interface FinishedRun extends Results {
  model: Blob;
}

/** All that a run was started with. It is kept until the run ends, so that a reload can go on with it. */
export interface RunPlan {
  id: string;
  settings: Settings;
  scale: Scale;
  levelIds: string[];
  automatic?: boolean;
  adapts?: AdaptedModel;
  samples: (Omit<Sample, 'image'> & { pictureId: number; hash: string })[];
  comparisons?: Comparison[];
  /** How often a tab has crashed while it ran this. */
  crashes?: number;
}

/** A whole project, apart from any browser. */
export interface Backup {
  project: Omit<Project, 'id'>;
  pictures: ProjectPicture[];
  runs: FinishedRun[];
  files: { hash: string; blob: Blob }[];
}

export const DEFAULT_SETTINGS: Settings = DEFAULTS;
