/** What `readSamples` takes and gives. See docs/pictures-and-labels.md. */
import type { Problem, Sample, Scale } from '../math/types';
import type { ScaleSettings } from '../scale/from-labels';

/** A table's column: its heading, or its position from 0. */
export type Column = string | number;

/** One of the folders above a picture, split folders aside: 0 is the outermost, −1 the one that holds the picture. */
export interface FolderSource {
  from: 'folder';
  /** Left out, the likeliest is taken. */
  index?: number;
}

/** A part of every file name, shown on one of them: `{ example: '001A02.JPG', pick: '02' }`. */
export interface NameSource {
  from: 'name';
  example: string;
  pick: string;
  /** Where `pick` starts in `example`, if it occurs there more than once. */
  at?: number;
}

export type LabelSource = { from: 'table' } | { from: 'stars' } | FolderSource | NameSource | { from: 'none' };
export type SubjectSource = { from: 'column'; column: Column } | FolderSource | NameSource | { from: 'none' };

/** Whatever is left out is worked out from the table. */
export interface TableSettings {
  /** Leaves the table out. */
  skip?: boolean;
  /** A name that `TextDecoder` knows. */
  encoding?: string;
  /** A space stands for any run of white space. */
  separator?: string;
  sheet?: string;
  /** The row of the headings, from 1, or 0 for none. */
  headerRow?: number;
  fileColumn?: Column;
  /** Several columns are several people's ratings. */
  labelColumn?: Column | Column[];
  /** Whether several label columns are instead the counts of votes for each mark. */
  votes?: boolean;
  /** Whether its boxes are the samples. False reads it as labels of whole pictures. */
  boxes?: boolean;
  /** Null for none. */
  subjectColumn?: Column | null;
  /** Null for none. */
  splitColumn?: Column | null;
}

/** Plain data: it can be stored, and sent to a worker. */
export interface ReadSettings extends ScaleSettings {
  /** Left out: the likeliest of the tables, the folders and the pictures' star ratings. */
  labels?: LabelSource;
  /** Left out: a table's `subject` column or one like it, or else what the names of copies and siblings share. */
  subject?: SubjectSource;
  /** Whether the stars that Rung wrote count as labels. Left out, they do not, and a question asks. */
  modelStars?: boolean;
  /** Whether one star is a label. Left out, it is none where nearly every picture has it, and a question asks. */
  oneStar?: boolean;
  /** How several ratings of a picture become one. `each` gives a sample for every rating. */
  ratings?: 'median' | 'mean' | 'each';
  /** The tables only correct some labels, so a picture with no row, or with an empty cell, is no problem, and no folder sets a split. */
  partial?: boolean;
  /** The encoding of the names in zips that do not state one: `cp437`, or a name that `TextDecoder` knows. */
  zipEncoding?: string;
  /** For a name in a table that several pictures have: the path of the one that is meant, or null to leave its rows out. */
  namesakes?: Record<string, string | null>;
  /** For every table. */
  table?: TableSettings;
  /** For single tables, by `ParsedTable.file`. */
  tables?: Record<string, TableSettings>;
}

/** Files that have been checked. `total` grows when a zip is opened. */
export interface ReadProgress {
  done: number;
  total: number;
}

export interface ReadOptions extends ReadSettings {
  signal?: AbortSignal;
  onProgress?: (progress: ReadProgress) => void;
}

export interface Choice {
  label: string;
  /** Read again with `withChoice(settings, choice)`. */
  settings: ReadSettings;
}

/** Something that the files leave open. Every choice settles it, and the first is the one that was taken. */
export interface Question {
  kind:
    | 'labels'
    | 'encoding'
    | 'zip-encoding'
    | 'sheet'
    | 'file-column'
    | 'label-column'
    | 'namesakes'
    | 'votes'
    | 'decimal'
    | 'outlier'
    | 'words'
    | 'subject'
    | 'model-stars'
    | 'one-star'
    | 'ratings'
    | 'order';
  file: string;
  message: string;
  choices: Choice[];
}

export interface ParsedTable {
  file: string;
  format: 'text' | 'xlsx' | 'json' | 'xml';
  encoding?: string;
  separator?: string;
  sheet?: string;
  sheets?: string[];
  /** The row of the headings, from 1, or 0 for none. */
  headerRow: number;
  /** The headings. A column without one is `Column 3`. The fields below are positions in this list. */
  columns: string[];
  fileColumn: number;
  labelColumns: number[];
  /** What several label columns are. */
  labelGroup?: 'raters' | 'tags' | 'one-hot' | 'votes';
  subjectColumn?: number;
  splitColumn?: number;
  /** The first rows under the headings. */
  preview: string[][];
  rows: number;
  /** How many of the rows found their picture. */
  matched: number;
}

export interface ReadProblem extends Problem {
  /** Set where the problem repeats one of `questions`, for callers that look only at problems. */
  question?: Question['kind'];
  /** Set where a row only says that its picture has no label, which is no fault if it can be labelled later. */
  blank?: boolean;
}

/** What is known of a picture besides its label. */
export type SampleDetails = Pick<Sample, 'subject' | 'split' | 'columns'>;

export interface ReadResult {
  /** In the order of the tables' rows, and by path where there is no table. Boxes go by their pictures' paths. */
  samples: Sample[];
  scale: Scale;
  /** `cleared` marks those whose row says that they have no label. */
  unlabelled: (SampleDetails & { name: string; image: Blob; cleared?: boolean })[];
  /** In a set of boxes, the pictures that are known to show no object. */
  background: (Pick<Sample, 'subject' | 'split'> & { name: string; image: Blob })[];
  /** The files that the boxes came from. It is empty where the samples are whole pictures. */
  boxFiles: string[];
  /** By a picture's name, its whole path, where its name leaves out its zip. */
  paths: Map<string, string>;
  problems: ReadProblem[];
  /** Where most labels came from. */
  labels: LabelSource;
  /** Where the labels came from, in a sentence, to be shown with every import. */
  source: string;
  tables: ParsedTable[];
  /** The folders that could give labels or subjects, with some of their names. */
  folders: { index: number; count: number; names: string[] }[];
  questions: Question[];
  /** The labels do not say which level is lower, so someone should confirm the order. */
  orderIsGuess: boolean;
  /** Repairs that left no doubt, such as a date turned back into a range. */
  notes: string[];
}

export type BoxFormat = 'coco' | 'yolo';

/** Samples with regions. Those of one name are the boxes of one picture. */
export type BoxSet = Pick<ReadResult, 'samples' | 'scale'> & Partial<Pick<ReadResult, 'background'>>;
