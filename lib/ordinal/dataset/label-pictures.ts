/** From paths and tables to samples on a scale. Pictures are positions in the listing. */
import { distinct } from '../math/lists';
import type { Sample, Scale } from '../math/types';
import { spansOf, valuesOf } from '../math/units';
import { isMissing } from '../scale/from-labels';
import type { Place } from '../scale/place';
import { combine, majorityOf, meanOfVotes } from '../scale/ratings';
import { quote, some, tidy } from '../text/typed';
import { boxesInTables } from './boxes/columns';
import { findBoxes } from './boxes/find-boxes';
import { labelBoxes } from './boxes/label-boxes';
import { checkSampleCount, type Labelled, type Listing } from './listing';
import { Folders } from './paths/folders';
import { partsOf } from './paths/path';
import { placeLabels } from './place-labels';
import { ratePictures } from './rate-pictures';
import { raterNames, type Rating } from './row-ratings';
import { scaleQuestions } from './scale-questions';
import { labelsFromTables, type TableLabels } from './table-labels';
import { ENCODINGS } from './tables/encoding';
import type { Choice, Question, ReadProblem, ReadResult, ReadSettings } from './types';

export interface Labelling extends Labelled, Pick<ReadResult, 'folders'> {
  /** The files that a set of boxes had a use for. */
  used: Set<string>;
}

const OPTION_OF: Record<Question['kind'], string> = {
  labels: 'labels',
  encoding: 'table.encoding',
  'zip-encoding': 'zipEncoding',
  sheet: 'table.sheet',
  'file-column': 'table.fileColumn',
  'label-column': 'table.labelColumn',
  namesakes: 'namesakes',
  votes: 'table.votes',
  decimal: 'decimal',
  outlier: 'ignore',
  words: 'ignore',
  subject: 'subject',
  'model-stars': 'modelStars',
  'one-star': 'oneStar',
  ratings: 'ratings',
  order: 'order',
};

function asProblem({ kind, file, message }: Question): ReadProblem {
  return { file, message: `${message} The option "${OPTION_OF[kind]}" settles it.`, question: kind };
}

/** The question about a zip whose names are in some Windows code page, which it does not name. */
function zipQuestions({ guessedName }: Listing): Question[] {
  if (!guessedName) return [];
  const { zip, name, bytes } = guessedName;
  const choice = (zipEncoding: string, text: string, language: string): Choice => ({
    label: `${text} (${language})`,
    settings: { zipEncoding },
  });
  const others = Object.entries({ ibm866: 'Cyrillic, DOS', ...ENCODINGS }).flatMap(([encoding, language]) => {
    const text = new TextDecoder(encoding).decode(bytes);
    return encoding.startsWith('utf') || /[\ufffd\p{Cc}\p{Co}]/u.test(text) ? [] : [choice(encoding, text, language)];
  });
  const message = `${zip} does not say the encoding of its names, so letters may be wrong: one was read as ${quote(name)}.`;
  return [
    { kind: 'zip-encoding', file: zip, message, choices: [choice('cp437', name, 'Western European, DOS'), ...others] },
  ];
}

/** A number that lies in another level is left over from before the label was corrected. */
function withValue(place: Place, { value }: Rating, scale: Scale): Place {
  const holds = value !== undefined && (!spansOf(scale) || valuesOf(scale, [{ ...place, value }])[0] === value);
  return holds ? { ...place, value } : place;
}

function labelWholePictures(listing: Listing, inTables: TableLabels, settings: ReadSettings): Labelled {
  const { rated, details, labels, tables, questions, notes, source, ...read } = ratePictures(
    listing,
    inTables,
    settings,
  );
  const problems: ReadProblem[] = read.problems;
  const origin = labels.from === 'table' ? tables[0].file : (partsOf(listing.pictures[0]?.path ?? '')[0] ?? '');
  const texts = rated.flatMap(({ ratings }) => ratings.map(({ label }) => label));
  const { made, strays, isIgnored, causeOf, notes: scaleNotes } = placeLabels(texts, settings, origin);

  const disputed: string[] = [];
  const cleared = new Set<number>();
  const outside: string[] = [];
  const byRater = new Map<number, { given: Sample['ratings']; isNamed: boolean }>();
  let next = 0;
  const samples = rated.flatMap(({ picture, ratings }) => {
    const { path } = listing.pictures[picture];
    const found = made.places.slice(next, (next += ratings.length));
    const places = found.flatMap((place, i) => (place ? withValue(place, ratings[i], made.scale) : []));
    const isBlank = places.length === 0 && ratings.every(({ label, fault }) => isMissing(tidy(label)) && !fault);
    if (isBlank) cleared.add(picture);
    if (isBlank && settings.partial) return [];
    ratings.forEach(({ label, where, fault }, i) => {
      const missing = isMissing(tidy(label));
      if (found[i] || isIgnored(label) || (missing && !fault && places.length > 0)) return;
      const cause = fault ?? causeOf(label);
      problems.push({ file: path, message: `${where} gives ${path} ${cause}.`, ...(isBlank && { blank: true }) });
    });
    const votes = ratings.flatMap((rating, i) => (found[i] ? (rating.votes ?? 1) : []));
    const voted = ratings.some((rating) => rating.votes !== undefined);
    if (!voted && places.some(({ level, value }) => level !== places[0].level || value !== places[0].value))
      disputed.push(path);
    const lacksOrder = made.orderIsGuess && !voted && settings.ratings !== 'each' && places.length > 1;
    const combined = voted
      ? meanOfVotes(places, votes, made.scale)
      : lacksOrder
        ? majorityOf(places)
        : combine(places, made.scale, settings.ratings);
    if (lacksOrder && combined.length === 0) {
      const cause =
        'has labels that differ, and their median depends on the order of the levels, which is only a guess';
      problems.push({ file: path, message: `${path} ${cause}. Settle the order, and add the files again.` });
    }
    const values = new Set(places.map(({ value }) => value));
    if (values.size > 0 && ratings.some(({ value }) => value !== undefined && !values.has(value))) outside.push(path);
    // One picture must not fall on both sides of a split through its several ratings.
    const owner = combined.length > 1 && { subject: path };
    const names = raterNames(ratings);
    const given = found.flatMap((place, i) =>
      place ? { rater: names[i], ...withValue(place, ratings[i], made.scale) } : [],
    );
    const isNamed = ratings.some(({ rater }) => rater !== undefined);
    if (!voted && combined.length === 1 && (isNamed || given.length > 1)) byRater.set(picture, { given, isNamed });
    return combined.map((place) => ({ picture, ...place, ...owner, ...details[picture] }));
  });
  checkSampleCount(samples.length);
  if (outside.length > 0) {
    const remedy = 'The label was taken. To move a picture, correct its label too.';
    notes.push(`The value lies outside the label for ${some(outside, 3)}. ${remedy}`);
  }

  const sampled = new Set(samples.map(({ picture }) => picture));
  questions.push(...scaleQuestions(texts, made, { disputed, strays }, settings, origin));
  return {
    samples: samples.map((sample) => {
      const { given, isNamed } = byRater.get(sample.picture) ?? {};
      // Rows with no names that never differ are mere repeats.
      return given && (isNamed || disputed.length > 0) ? { ...sample, ratings: given } : sample;
    }),
    unlabelled: details.flatMap((own, picture) =>
      sampled.has(picture) ? [] : { picture, ...own, ...(cleared.has(picture) && { cleared: true }) },
    ),
    background: [],
    boxFiles: [],
    scale: made.scale,
    problems,
    labels,
    source,
    tables,
    questions,
    orderIsGuess: made.orderIsGuess,
    notes: [...notes, ...scaleNotes],
  };
}

/** Where any file holds boxes, those are the samples, and no picture gets a label as a whole. */
export async function labelPictures(listing: Listing, settings: ReadSettings): Promise<Labelling> {
  const usesLabelFiles = !settings.labels || settings.labels.from === 'table';
  const inFiles = usesLabelFiles ? await findBoxes(listing, settings) : undefined;
  const used = new Set(inFiles?.used);
  const usesTables = usesLabelFiles || settings.subject?.from === 'column';
  const tables = listing.tables.filter(({ path }) => usesTables && !used.has(path));
  const inTables = await labelsFromTables({ ...listing, tables }, settings);
  const inRows = usesLabelFiles ? boxesInTables(inTables, settings) : [];
  const boxes = {
    problems: [],
    ...inFiles,
    drawings: [...(inFiles?.drawings ?? []), ...inRows],
    files: [...(inFiles?.files ?? []), ...distinct(inRows.map(({ file }) => file))],
  };
  const labelled =
    boxes.files.length > 0
      ? labelBoxes(listing, boxes, inTables, settings)
      : labelWholePictures(listing, inTables, settings);
  const questions = [...zipQuestions(listing), ...labelled.questions];
  return {
    ...labelled,
    questions,
    problems: [...questions.map(asProblem), ...labelled.problems],
    folders: new Folders(listing.pictures)
      .layers(settings.knownLevels)
      .map(({ index, distinct }) => ({ index, count: distinct.length, names: distinct.slice(0, 12) })),
    used,
  };
}
