/** From paths and tables to samples on a scale. Pictures are positions in the listing. */
import { RungError } from '../math/errors';
import type { Sample } from '../math/types';
import { checkSampleCount, type Listing } from './listing';
import { Folders } from './paths/folders';
import { partsOf } from './paths/path';
import { ratePictures } from './rate-pictures';
import { combine } from './ratings';
import { scaleQuestions } from './scale-questions';
import { isMissing, scaleFromLabels, type LabelledScale } from './scale/from-labels';
import { quote, some, tidy } from './text';
import type { Question, ReadProblem, ReadResult, ReadSettings } from './types';

export interface Labelling extends Omit<ReadResult, 'samples' | 'unlabelled'> {
  samples: (Omit<Sample, 'name' | 'image'> & { picture: number })[];
}

const OPTION_OF: Record<Question['kind'], string> = {
  labels: 'labels',
  encoding: 'table.encoding',
  sheet: 'table.sheet',
  'file-column': 'table.fileColumn',
  'label-column': 'table.labelColumn',
  decimal: 'decimal',
  outlier: 'ignore',
  ratings: 'ratings',
  order: 'order',
};

function asProblem({ kind, file, message }: Question): ReadProblem {
  return { file, message: `${message} The option "${OPTION_OF[kind]}" settles it.`, question: kind };
}

function scaleOf(labels: readonly string[], settings: ReadSettings, file: string): LabelledScale {
  try {
    return scaleFromLabels(labels, settings);
  } catch (error) {
    throw error instanceof RungError ? new RungError(error.code, `${file}: ${error.message}`) : error;
  }
}

export async function labelPictures(listing: Listing, settings: ReadSettings): Promise<Labelling> {
  const { rated, labels, tables, problems, questions } = await ratePictures(listing, settings);
  const origin = labels.from === 'table' ? tables[0].file : (partsOf(listing.pictures[0]?.path ?? '')[0] ?? '');
  const texts = rated.flatMap(({ ratings }) => ratings.map(({ label }) => label));
  const made = scaleOf(texts, settings, origin);
  const levels = some(made.scale.levels.map(({ label }) => label));

  const disputed: string[] = [];
  let next = 0;
  const samples = rated.flatMap(({ picture, ratings, subject, split }) => {
    const { path } = listing.pictures[picture];
    const found = made.places.slice(next, (next += ratings.length));
    const places = found.filter((place) => place !== undefined);
    ratings.forEach(({ label, where }, i) => {
      const missing = isMissing(tidy(label));
      if (found[i] || settings.ignore?.includes(label) || (missing && places.length > 0)) return;
      const cause = missing ? 'no label' : `the label ${quote(label)}, which does not fit the levels ${levels}`;
      problems.push({ file: path, message: `${where} gives ${path} ${cause}.` });
    });
    if (places.some(({ level, value }) => level !== places[0].level || value !== places[0].value)) disputed.push(path);
    // One picture must not fall on both sides of a split through its several ratings.
    const owner = subject ?? (settings.ratings === 'each' && places.length > 1 ? path : undefined);
    const extras = { ...(owner !== undefined && { subject: owner }), ...(split && { split }) };
    return combine(places, made.scale, settings.ratings).map((place) => ({ picture, ...place, ...extras }));
  });
  checkSampleCount(samples.length);

  questions.push(...scaleQuestions(texts, made, disputed, settings, origin));
  return {
    samples,
    scale: made.scale,
    problems: [...questions.map(asProblem), ...problems],
    labels,
    tables,
    folders: new Folders(listing.pictures)
      .layers()
      .map(({ index, distinct }) => ({ index, count: distinct.length, names: distinct.slice(0, 12) })),
    questions,
    orderIsGuess: made.orderIsGuess,
    notes: made.repairs.map(
      ([date, range]) => `${quote(date)} was read as ${range}, which spreadsheets turn into a date.`,
    ),
  };
}
