/** The public API's objects and options. Plain data is in math/types.ts. */
import type {
  AdaptingRequest,
  Backend,
  Box,
  Comparison,
  Example,
  FacePrediction,
  HeatMap,
  ModelChanges,
  TrainingRequest,
  Prediction,
  Problem,
  Progress,
  Report,
  Rule,
  RuleOptions,
  RunDetails,
  Sample,
  Scale,
  Size,
  ValidationScores,
} from './math/types';

/** A browser's type by its name. It is nothing in a program that is checked without the DOM's types. */
type InBrowser<Name extends string> = Name extends unknown
  ? typeof globalThis extends Record<Name, { prototype: infer Instance }>
    ? Instance
    : never
  : never;

/** Unless it is a path, a picture is read at the call, so it may be changed or closed as soon as the call returns. */
export type Picture =
  FileInput | InBrowser<'ImageBitmap' | 'ImageData' | 'HTMLImageElement' | 'HTMLVideoElement' | 'HTMLCanvasElement'>;

export interface CallOptions {
  /** An abort rejects the call at once, with the signal's reason. */
  signal?: AbortSignal;
}

export interface BackendOptions extends CallOptions {
  backend?: Backend;
}

export interface TrainOptions<Input = Blob> extends TrainingRequest<Input>, BackendOptions {
  /** How many workers find the pictures' features on WASM. By default, one for each core. */
  jobs?: number;
  onProgress?: (progress: Progress) => void;
  /** Receives the quick model while fine-tuning goes on. It is the receiver's to dispose of. */
  onQuickModel?: (model: Model) => void;
  /** How many earlier tries at this run ended with the tab's crash. Each halves the batch. */
  crashes?: number;
}

export interface AdaptOptions extends AdaptingRequest, CallOptions {
  samples: readonly Example<FileInput>[];
  /** Called after each picture has been read. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** A JPEG to show in a picture's place. The size is that of the upright picture, in which boxes are given. */
export interface Preview extends Size {
  image: Blob;
}

export interface PreviewOptions extends CallOptions {
  /** Receives a copy of a HEIC or TIFF file, since most browsers cannot show those. */
  onPreview?: (preview: Preview) => void;
}

export interface FacesOptions extends PreviewOptions {
  /** Receives the places beside the faces given that may hold another, too unclear to read. */
  onUnclear?: (boxes: Box[]) => void;
}

export interface PredictOptions extends CallOptions {
  /** For a model of faces or objects: the picture is a crop of one already. */
  cropped?: boolean;
}

/** A face followed from frame to frame, with its box and its reading smoothed. */
export interface TrackedFace extends FacePrediction {
  id: number;
}

/** Steady readings of a moving picture. Give it one frame at a time. */
export interface Tracker {
  /** A model of faces or objects gives each, largest first. Any other gives one reading, whose box is the part it looks at. */
  next(frame: Picture, options?: CallOptions): Promise<TrackedFace[]>;
  /** Frees what it remembers of the frames. A tracker that is only dropped is freed when it is collected. */
  dispose(): void;
}

export interface Model {
  readonly name?: string;
  /** When it was trained or adapted, in ISO 8601. */
  readonly date?: string;
  readonly note?: string;
  readonly scale: Scale;
  readonly backend: 'webgl' | 'wasm';
  /** Why `auto` chose WASM, in plain words. */
  readonly backendNote?: string;
  /** Whether it looks for a face, or at the whole picture. */
  readonly faces: boolean;
  /** Whether it has learned to find objects. */
  readonly objects: boolean;
  /** Whether it runs on a TensorFlow.js MobileNet, and so has no heat map and no export but `.rung`. */
  readonly stock: boolean;
  /** Whether DINOv2 is part of it. */
  readonly extraBackbone: boolean;
  readonly input: Size;
  readonly region?: Box;
  readonly report: Report;
  /** A model of release 0.1.0 has none. */
  readonly validation?: ValidationScores;
  /** The rule that was saved with it. Each prediction then has its `rule`. */
  readonly savedRule?: Rule;
  /** Only on a model that `train` or `adapt` has just made. */
  readonly details?: RunDetails;
  predict(picture: Picture, options?: PredictOptions & PreviewOptions): Promise<Prediction>;
  /** Largest first. Boxes are in pixels of the upright picture. */
  predictFaces(picture: Picture, options?: FacesOptions): Promise<FacePrediction[]>;
  /** Each object or face, largest first, with its `box` in pixels. A model of whole pictures gives one. */
  predictObjects(picture: Picture, options?: FacesOptions): Promise<FacePrediction[]>;
  explain(picture: Picture, options?: PredictOptions): Promise<HeatMap>;
  track(): Tracker;
  /** A new model on the same scale, corrected toward a few examples. This one stays as it is. */
  adapt(options: AdaptOptions): Promise<Model>;
  /** The cut on `score` that misses at most this share of the pictures at that level or above. `atMost` is its mirror image. */
  rule(options: RuleOptions): Rule;
  /** Its `.rung` file. The changes go into the file, and this model stays as it is. */
  save(changes?: ModelChanges): Promise<Blob>;
  dispose(): void;
}

/** A picture with the name that its results and problems go by. */
export interface NamedPicture {
  name: string;
  /** A function is called when the picture's turn comes. If it throws a refusal, that is the picture's problem. */
  image: FileInput | (() => Promise<FileInput>);
  /** As a sample's. Boxes that the model finds are always from the `image`. */
  copy?: Blob;
  /** For `grade`: the parts of it to answer for, as fractions, in place of those that the model finds. */
  regions?: readonly Box[];
}

/** A file, or its bytes. Under Node, a path or a `file:` URL serves too. */
export type FileInput = Blob | Uint8Array | string | URL;

export interface GradeOptions extends PredictOptions {
  /** Under Node: runs the networks by the package `onnxruntime-node`, which must be installed. */
  native?: boolean;
  /** Gives every face of a picture, and not one prediction for it. */
  faces?: boolean;
  /** How many pictures are worked on at once. By default, one for each core. */
  jobs?: number;
}

/** For faces and objects, each prediction has its `box`. A picture that is refused has a `problem`, and no prediction. */
export interface Grade<Item = NamedPicture> {
  picture: Item;
  predictions: (Prediction & Partial<Pick<FacePrediction, 'box'>>)[];
  problem?: string;
  /** Where a model of objects was given `regions`: those that it found by itself. */
  found?: Box[];
}

export type LabelledPicture = Sample<NamedPicture['image']>;

export interface EvaluateOptions extends Omit<GradeOptions, 'faces'> {
  onProgress?: (progress: { done: number; total: number }) => void;
  /** For a model of objects: pictures that show none. */
  background?: readonly NamedPicture[];
  /** Told of each picture that is refused, and so left out of the figures. */
  onProblem?: (problem: Problem) => void;
  /** Told of each picture's prediction, in the order of the samples. */
  onPrediction?: (sample: LabelledPicture, prediction: Prediction) => void;
}

/** How the features of unlabelled pictures are found. The fields mean what they do in `train`. */
export interface EmbeddingOptions
  extends BackendOptions, Pick<TrainOptions, 'backbone' | 'cropped' | 'region' | 'workspace' | 'jobs'> {
  onProgress?: (progress: { done: number; total: number }) => void;
}

export interface RankingOptions extends EmbeddingOptions {
  /** Each needs a name of its own. */
  pictures: readonly { name: string; image: FileInput; hash?: string }[];
  comparisons?: readonly Comparison[];
  /** It decides the pairs. The scores do not depend on it. */
  seed?: number;
  /** With it, a picture that is refused is ranked by its comparisons alone. Without it, the call is refused. */
  onProblem?: (problem: Problem) => void;
}

export interface Ranking {
  /** Adds all the comparisons, or none of them if one names no picture. */
  add(...comparisons: Comparison[]): Promise<void>;
  /** In the order of `pictures`, those never compared too. `spread` is the score's standard error. */
  scores(): Promise<{ name: string; score: number; spread: number }[]>;
  /** Each call gives another pair, so one can be skipped. */
  nextPair(): Promise<[string, string]>;
  dispose(): void;
}
