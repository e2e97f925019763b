/** The plain data that crosses the public API. */

export type Backend = 'auto' | 'webgl' | 'wasm';
export type Effort = 'quick' | 'standard' | 'thorough';
export type Metric = 'mae' | 'accuracy' | 'mse' | 'qwk' | 'macro-mae' | { within: number } | { costs: number[][] };

/** A step of the scale. It may stand for a number, or for a range of them. */
export interface Level {
  label: string;
  value?: number;
  min?: number;
  max?: number;
}

export interface Scale {
  levels: Level[];
  unit?: string;
}

export interface Sample<Image = Blob> {
  name: string;
  image: Image;
  /** A small copy of a large photo. It is read in the photo's place wherever it has pixels enough. */
  copy?: Blob;
  /** An index into the scale's levels. */
  level: number;
  /** Its own number, such as an age within its band. The estimate and its interval are fitted to these. */
  value?: number;
  /** The object's box, as fractions of the upright picture. Without it the sample is the whole picture. */
  region?: Box;
  /** Its picture has further objects with no box. It then teaches levels, but not where objects are. */
  partial?: boolean;
  /** Samples of one subject never fall on both sides of a split. */
  subject?: string;
  /** `validation` samples give the figures and calibrate; `test` samples only give figures. See docs/library.md for shared subjects. */
  split?: 'train' | 'validation' | 'test';
  /** It trains, but counts in no figure: right for a picture that was picked for being hard, or labelled by a ranking. */
  trainOnly?: boolean;
  /** Each rater's own label, where a table gives several. Training uses `level` alone. */
  ratings?: { rater: string; level: number; value?: number }[];
  /** The SHA-256 of the image's bytes, in hex, where the caller knows it. It spares reading them again. */
  hash?: string;
  /** The other cells of its row in the label table, by heading. Training ignores them; errors can be grouped by them. */
  columns?: Record<string, string>;
}

export interface Problem {
  file: string;
  message: string;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The values that are black and white in a picture of more than 8 bits a channel. */
export type ValueRange = [black: number, white: number];

/** Which changes of a picture the model is to ignore. Where one is left out, the held-out pictures decide. */
export interface Augmentation {
  mirror?: boolean;
  /** Distance, tilt and the frame's shape. */
  geometry?: boolean;
  /** Exposure, white balance and uneven light. */
  colour?: boolean;
  /** Blur, noise and compression. */
  sharpness?: boolean;
}

/** How a picture may differ from those trained on. `unlabelled` is the light of the run's unlabelled pictures. */
export type Change =
  | 'darker'
  | 'brighter'
  | 'warmer'
  | 'cooler'
  | 'uneven'
  | 'blurred'
  | 'noisy'
  | 'compressed'
  | 'further'
  | 'closer'
  | 'stretched'
  | 'tilted'
  | 'unlabelled';

export interface ChangeFigures {
  change: Change;
  /** Whether the model was taught to ignore it. */
  ignored: boolean;
  /** The held-out pictures that were changed so. */
  count: number;
  /** In levels: the run's own error, plus what the change added to it. */
  mae: number;
}

/** The MAE in levels after a pass over the pictures. Epoch 0 is the quick model, which has no `training` figure. */
export interface CurvePoint {
  epoch: number;
  training?: number;
  validation: number;
}

export interface Progress {
  stage: 'loading' | 'finder' | 'features' | 'head' | 'fine-tuning' | 'calibrating';
  done: number;
  total: number;
  /** The share of the whole run's work that is done. It never falls. */
  fraction: number;
  /** Absent until the pace is known. */
  secondsLeft?: number;
  curve: CurvePoint[];
  backend?: 'webgl' | 'wasm';
}

export interface Prediction {
  score: number;
  /** Always level(score). */
  level: number;
  label: string;
  probabilities: number[];
  /** Levels, both ends included. The coverage is the nominal one. */
  interval: { low: number; high: number; coverage: number };
  /** In the scale's unit, where it has numbers. */
  estimate?: { value: number; low: number; high: number };
  /** How far the picture lies from those trained on. Above 1 it is unfamiliar, and the level is a mere guess. */
  novelty: number;
  /** Present where it is unusual enough to widen the interval: how it differs, if the model can tell. */
  differs?: Change | 'otherwise';
  /** Present where the model is more likely to be wrong than on four in five of its validation pictures. */
  unsure?: true;
  /** What the model's saved rule says, if it has one. */
  rule?: Verdict;
}

/** The scores of the validation pictures, from weights that never saw them, lowest first. They name no picture. */
export interface ValidationScores {
  scores: number[];
  /** The true level of each. */
  levels: number[];
  /** Pictures of one subject or scene share a number. */
  groups: number[];
}

/** Flag all that are at least, or at most, the level of this label, and miss at most the share `maxMiss` of them. */
export type RuleOptions = { maxMiss: number } & (
  { atLeast: string; atMost?: undefined } | { atMost: string; atLeast?: undefined }
);

export type Rule = RuleOptions & {
  /** A score at the cut, or beyond it, is flagged. */
  cut: number;
  /** Of the validation pictures that should be flagged, the share that is not. */
  missRate: number;
  /** Of the other validation pictures, the share that is flagged. */
  falseAlarmRate: number;
};

/** An unfamiliar picture is never cleared. */
export type Verdict = 'yes' | 'no' | 'unfamiliar';

/** What to save with a model. A field that is left out stays as it is. An empty text or a null rule is removed. */
export interface ModelChanges {
  name?: string;
  note?: string;
  rule?: RuleOptions | null;
}

export interface Interval {
  low: number;
  high: number;
}

/** The answer for a face or an object. */
export interface FacePrediction extends Prediction {
  /** In pixels of the upright picture. */
  box: Box;
}

/** What each part of a picture adds to the score before φ, compared with the average training picture. */
export interface HeatMap {
  width: number;
  height: number;
  /** Row by row. Positive cells push the score up. */
  values: Float32Array;
  /** Where the map's top left, top right and bottom left corners lie, as fractions of the upright picture. */
  corners: [[number, number], [number, number], [number, number]];
}

export interface Figures {
  count: number;
  mae: number;
  macroMae: number;
  rmse: number;
  accuracy: number;
  withinOne: number;
  /** Quadratic weighted kappa. */
  kappa: number;
  spearman: number;
  /** The mean cost under the run's metric. For `qwk` it is 1 − κ. */
  cost: number;
  /** `confusion[truth][answer]`. */
  confusion: number[][];
}

/** How well objects were found on some pictures. A box is right where it overlaps a true one by a half. */
export interface Finding {
  pictures: number;
  found: number;
  missed: number;
  false: number;
  f1: number;
  /** The 95% bootstrap interval of F1, drawn by picture. */
  confidence?: Interval;
}

export interface Evaluation {
  figures: Figures;
  /** 95% bootstrap intervals, drawn by subject, and widened where the subjects are too few to show every case. */
  confidence: Record<'mae' | 'accuracy' | 'cost', Interval> & { kappa?: Interval; coverage?: Interval };
  /** The figures of always answering the median level. */
  baseline: Figures;
  /** How often the interval held the truth, and its mean width in levels. */
  intervals: { coverage: number; width: number };
  /** In the scale's own numbers, where at least half of the pictures have one. */
  inUnit?: UnitFigures;
  /** From `evaluateModel`: how many of the pictures were unfamiliar. The figures include them. */
  unfamiliar?: number;
  /** For a model of objects. The other figures are those of the levels of the labelled boxes. */
  finding?: Finding;
}

export interface UnitFigures {
  /** The pictures that have a number. */
  count: number;
  /** The mean absolute error, in the scale's unit. Without a unit, a level's own number counts as the answer. */
  mae: number;
  confidence: Interval;
  /** The median number, and the MAE of always answering it. */
  guess: number;
  baseline: number;
  /** How often the estimate's interval held the number, and its mean width. */
  coverage: number;
  coverageConfidence?: Interval;
  width: number;
}

/** The most pressing first. */
export const NOTE_KINDS = [
  'optimistic',
  'diverged',
  'guess',
  'few-pictures',
  'thin-levels',
  'alike-levels',
  'more-pictures',
  'left-out',
  'scenes',
  'fine-tuning',
  'extra-backbone',
  'backend',
  'storage',
] as const;

export interface Note {
  kind: (typeof NOTE_KINDS)[number];
  message: string;
}

/** What a run found. It names no file, and is saved with the model. */
export interface Report extends Evaluation {
  metric: Metric;
  effort: Effort;
  seed: number;
  /** `fine-tuned` if a fine-tuned network is part of the model. */
  stage: 'quick' | 'fine-tuned';
  /** Where the figures come from. `optimistic` means that subjects or scenes were too few to keep apart. */
  method: 'cross-validation' | 'hold-out' | 'optimistic';
  /** How many pictures of each level the run had, test pictures aside. */
  counts: number[];
  /** The figures on the samples whose split is `test`, if there were any. */
  test?: Evaluation;
  /**
   * Where the labels were cut from a ranking, the other figures only say how well the model follows that ranking. This
   * is the share of held-out comparisons that it gets right, with its 95% interval. Chance gives a half.
   */
  compared?: { count: number; agreement: number; confidence: Interval };
  curve: CurvePoint[];
  /** The quick model's out-of-sample MAE from a quarter, a half and all of the subjects. Empty when they are few. */
  learningCurve: { pictures: number; mae: number }[];
  /** Whether the model answers alike for a picture and its mirror image, and its error under other changes. */
  steadiness?: { mirrored: boolean; changes: ChangeFigures[] };
  /** Warnings and advice, the most pressing first. */
  notes: Note[];
  seconds: number;
  /** Only on an adapted model, whose report is about its examples. The report's own figures are the `after`. */
  adapted?: Omit<BeforeAndAfter, 'after'> & {
    /** Where the main figures keep subjects apart: those for other pictures of the same subjects. */
    sameSubjects?: BeforeAndAfter;
  };
}

/** A model's figures on the same pictures, before it was adapted and out of sample after. */
export interface BeforeAndAfter {
  before: Evaluation;
  after: Evaluation;
  /** The 95% bootstrap interval of the fall in the mean error: that of `inUnit` if there is one, else in levels. */
  gain: Interval;
  /** How many subjects, scenes or lone pictures were held out in turn. */
  groups: number;
}

/** A picture to adapt to. It has a `level`, or a `value` in the scale's unit. Where it has both, the value counts. */
export interface Example<Image = Blob> extends Omit<Sample<Image>, 'level'> {
  level?: number;
}

/** The part of `AdaptOptions` that is plain data. */
export interface AdaptingRequest {
  samples: readonly Omit<Example, 'image'>[];
  /** The scale that the examples' levels are on, if it is not the model's. Its labels or numbers are matched to those. */
  scale?: Scale;
  /** For a face model: the pictures are FairFace-style crops already. */
  cropped?: boolean;
  /** It deals more than 100 examples into folds. */
  seed?: number;
}

/** What a run found about each picture. It is never saved with the model. */
export interface RunDetails {
  /**
   * For each sample, in the order given, a score from weights and thresholds that never saw it; null if unreadable.
   * `judged` marks the validation pictures, and `tested` those behind the report's `test`. Other training pictures
   * have the score of a quick model that was fitted without them. Near-identical pictures share a `scene`. On a
   * scale of numbers, validation and test pictures have an `estimate`.
   */
  scores: ({ score: number; judged: boolean; tested?: true; scene?: number; estimate?: number } | null)[];
  /** For a model of objects: by the SHA-256 of each picture behind `report.finding`, the regions that were found on it. */
  found?: Record<string, Box[]>;
  /** Samples that were left out, and why. */
  problems: Problem[];
  /** How many pictures went through the network for the quick stage. The others' features were cached. */
  computed: number;
}

/** A MobileNet that `@tensorflow-models/mobilenet` loads: by version and width, or by the address of its model.json. */
export interface StockSource {
  version: 1 | 2;
  alpha?: 0.25 | 0.5 | 0.75 | 1;
  url?: string;
  /** What the network at `url` expects for black and for white. By default, [−1, 1]. */
  inputRange?: [number, number];
}

export type BackboneSource =
  /** MobileNetV2 or DINOv2 in the Transformers layout: the name of a Hugging Face model, or the address of its safetensors. */
  | { hub: string }
  /** Such a model's files from a folder, or a `.rung` file. */
  | { files: File[] }
  | { stock: StockSource };

export type ExportFormat = 'onnx' | 'tfjs';

/** `higher` and `lower` are names of pictures. In a tie it does not matter which is which. */
export interface Comparison {
  higher: string;
  lower: string;
  tie?: boolean;
  rater?: string;
}

/** What a run is asked to do: the part of `TrainOptions` that is plain data. */
export interface TrainingRequest<Input = Blob> {
  samples: Sample<Input>[];
  scale: Scale;
  /** The comparisons behind the `trainOnly` samples' labels. They validate the model if hardly any other sample can. */
  comparisons?: readonly Comparison[];
  metric?: Metric;
  effort?: Effort;
  /** `faces` finds and aligns the largest face, in training as in prediction, and starts from the age model. */
  backbone?: 'general' | 'faces';
  /** A `.rung` file, or one from `importBackbone`, whose MobileNet replaces the built-in one as the start. */
  base?: Input;
  /** DINOv2, from `importBackbone`. It stays frozen, and its head is blended with MobileNet's. */
  extraBackbone?: Input;
  /** The pictures are FairFace-style crops already. */
  cropped?: boolean;
  /** The part of every picture to look at, as fractions of its sides. It is saved in the model. */
  region?: Box;
  /**
   * The input has the area of a square of this side, from 64 to 320, and the data's usual aspect ratio. Without it, a
   * model that is more than `quick` looks at two sizes.
   */
  inputSize?: number;
  augmentation?: Augmentation;
  /** Where the samples have regions: pictures that show no object. */
  background?: readonly Pick<Sample<Input>, 'name' | 'image' | 'subject' | 'split'>[];
  /** Pictures from the place of use. Where their light is another, the model learns to ignore the difference. */
  unlabelled?: readonly Pick<Sample<Input>, 'image'>[];
  seed?: number;
  /**
   * Keeps features and checkpoints under this name, until `clearWorkspace`: in IndexedDB, or under Node in the folder
   * `<name>.workspace`. A later run computes only the features of new pictures, and a run with the same samples and
   * settings resumes from the checkpoint.
   */
  workspace?: string;
}
