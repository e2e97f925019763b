/** From the boxes of each picture to samples on a scale. */
import { checkCount, LIMITS } from '../../math/limits';
import { distinct, groupBy } from '../../math/lists';
import type { Box } from '../../math/types';
import { naturalOrder, some } from '../../text/typed';
import type { Labelled, Listing } from '../listing';
import { placeLabels } from '../place-labels';
import { detailsOf } from '../rate-pictures';
import { scaleQuestions } from '../scale-questions';
import type { TableLabels } from '../table-labels';
import type { ReadProblem, ReadSettings } from '../types';
import type { Drawing, Shape } from './annotation';
import type { FoundBoxes } from './find-boxes';
import { drawnOn, regionOf } from './regions';

type Drawn = Shape & { picture: number; region: Box };

/** Why none of a picture's boxes can be used. */
function faultOf(
  { file, shapes, crowded, size }: Drawing,
  { path, frame }: Listing['pictures'][number],
): string | undefined {
  if (crowded || shapes.length > LIMITS.boxes) {
    const limit = LIMITS.boxes.toLocaleString('en');
    return `${file} gives ${path} more than ${limit} boxes, and the limit is ${limit}. Cut the picture into parts.`;
  }
  if (shapes.length === 0 || !size || drawnOn(size, frame) !== 'unknown') return undefined;
  const sizes = `is ${frame.width} × ${frame.height} pixels, but ${file} says ${size.width} × ${size.height}`;
  return `${path} ${sizes}, so it was turned after its boxes were drawn. Turn it back, or draw them again.`;
}

/** The boxes that lie on their pictures, in the order of the pictures' paths. */
function mend(
  drawings: readonly Drawing[],
  pictures: Listing['pictures'],
): { drawn: Drawn[]; taken: Map<number, Drawing>; problems: ReadProblem[]; notes: string[] } {
  const problems: ReadProblem[] = [];
  const clipped = new Set<string>();
  const turned: string[] = [];
  const repeated: string[] = [];
  const taken = new Map<number, Drawing>();
  const claims = [...groupBy(drawings, ({ picture }) => picture)];
  claims.sort(([a], [b]) => naturalOrder(pictures[a].path, pictures[b].path));
  const drawn = claims.flatMap(([picture, all]) => {
    const { path, frame } = pictures[picture];
    // A set may come in two formats at once, and its boxes must not count twice.
    const withShapes = all.filter(({ shapes }) => shapes.length > 0);
    const drawing = withShapes[0] ?? all[0];
    if (withShapes.length > 1) repeated.push(path);
    const fault = faultOf(drawing, pictures[picture]);
    if (fault) return (problems.push({ file: path, message: fault }), []);
    taken.set(picture, drawing);
    if (drawing.shapes.length > 0 && drawnOn(drawing.size, frame) === 'stored') turned.push(path);
    return drawing.shapes.flatMap((shape): Drawn[] => {
      const mended = regionOf(shape.box, drawing, frame);
      if ('fault' in mended) {
        problems.push({ file: path, message: `${shape.where} gives ${path} ${mended.fault}. The box was left out.` });
        return [];
      }
      if (mended.wasClipped) clipped.add(path);
      return [{ ...shape, picture, region: mended.region }];
    });
  });
  const repairs: [paths: string[], note: string][] = [
    [[...clipped], 'Boxes that reach past the edge were clipped'],
    [turned, 'Boxes that were drawn before the photo was turned upright were turned with it'],
    [repeated, 'The boxes are given more than once, and the first file was taken'],
  ];
  const notes = repairs.flatMap(([paths, note]) => (paths.length > 0 ? `${note}: ${some(paths, 3)}.` : []));
  return { drawn, taken, problems, notes };
}

/** `tables` may give subjects, splits and other columns. Its labels count only through `boxes`. */
export function labelBoxes(
  { pictures }: Listing,
  boxes: FoundBoxes,
  tables: TableLabels,
  given: ReadSettings,
): Labelled {
  const { drawn, taken, problems, notes } = mend(boxes.drawings, pictures);
  checkCount(drawn.length, LIMITS.samples, 'boxes', 'Add fewer pictures');
  const [origin] = boxes.files;
  const texts = drawn.map(({ label }) => label);
  const hasScale = (given.order ?? given.scale ?? given.bands) !== undefined;
  // A class that was added to an export has no place in the order that it records.
  const isRecorded = !hasScale && boxes.order && distinct(texts).every((text) => !text || boxes.order?.includes(text));
  const order = boxes.order?.filter((label) => !given.ignore?.includes(label));
  const settings = isRecorded ? { ...given, order } : given;
  const placed = placeLabels(texts, settings, origin);
  const areNumbered = !!boxes.lacksNames && !hasScale && placed.made.scale.levels.length > 1;
  const made = { ...placed.made, orderIsGuess: placed.made.orderIsGuess || areNumbered };
  if (boxes.lacksNames) notes.push('No data.yaml or classes.txt names the classes, so their numbers are the labels.');

  const rows = new Map(tables.rated.map((rated) => [rated.picture, rated]));
  for (const { picture, subject, split } of taken.values()) {
    const row = rows.get(picture);
    rows.set(picture, { picture, ratings: [], ...row, subject: row?.subject ?? subject, split: row?.split ?? split });
  }
  const { details, notes: subjectNotes } = detailsOf(pictures, rows, settings, { from: 'table' });
  const samples = drawn.flatMap(({ picture, region, label, where, fault, columns }, i) => {
    const place = made.places[i];
    if (place) return [{ picture, ...place, region, ...details[picture], ...(columns && { columns }) }];
    const { path } = pictures[picture];
    const message = `${where} gives a box in ${path} ${fault ?? placed.causeOf(label)}. The box was left out.`;
    if (!placed.isIgnored(label)) problems.push({ file: path, message });
    return [];
  });

  const sampled = new Set(samples.map(({ picture }) => picture));
  const rest = details.flatMap((own, picture) => (sampled.has(picture) ? [] : { picture, ...own }));
  const isBackground = ({ picture }: { picture: number }): boolean => taken.get(picture)?.shapes.length === 0;
  const files = boxes.files.length > 3 ? `${boxes.files.length} files, such as ${origin}` : boxes.files.join(' and ');
  return {
    samples,
    background: rest.filter(isBackground).map(({ columns, ...picture }) => picture),
    unlabelled: rest.filter((picture) => !isBackground(picture)),
    scale: made.scale,
    orderIsGuess: made.orderIsGuess,
    labels: { from: 'table' },
    source: `The labels come from the boxes in ${files}.`,
    boxFiles: boxes.files,
    tables: tables.tables,
    problems: [...boxes.problems, ...tables.problems, ...problems],
    questions: [
      ...tables.questions,
      ...scaleQuestions(texts, made, { disputed: [], strays: placed.strays }, settings, origin),
    ],
    notes: [...tables.notes, ...subjectNotes, ...notes, ...placed.notes],
  };
}
