/** A project's labels as a table, and a table's as changes to the project. Its own table changes nothing. */
import type { ReadResult, SampleDetails } from '../../ordinal';
import { differs, labelText, ownNumber, withColumns, type Relabelling } from './arrivals';
import type { Change, PictureFields } from './changes';
import { pathsOf } from './paths';
import { placeScale } from './placement';
import { withRatings } from './ratings';
import type { Contents, ProjectPicture } from './types';

type Cell = string | number | undefined;

const OWN_HEADINGS = ['file', 'label', 'subject', 'split', 'value'];

/** The column `value` is there only if some picture has a number of its own. The pictures' other columns follow. */
export function labelTable({ project, pictures: all }: Contents): { header: string[]; rows: Cell[][] } {
  const pictures = all.filter(({ removed }) => !removed);
  const labels = new Map<string | undefined, string>(project.levels.map(({ id, label }) => [id, label]));
  const [paths, values] = [pathsOf(pictures), pictures.map((picture) => ownNumber(project, picture))];
  const width = values.some((value) => value !== undefined) ? 5 : 4;
  const others = [...new Set(pictures.flatMap(({ columns = {} }) => Object.keys(columns)))];
  return {
    header: [
      ...OWN_HEADINGS.slice(0, width),
      ...others.map((heading) => (OWN_HEADINGS.includes(heading.toLowerCase()) ? `other ${heading}` : heading)),
    ],
    rows: pictures.map(({ levelId, subject, split, columns = {} }, i) => [
      ...[paths[i], labels.get(levelId), subject, split, values[i]].slice(0, width),
      ...others.map((heading) => (Object.hasOwn(columns, heading) ? columns[heading] : undefined)),
    ]),
  };
}

function newDetails(picture: ProjectPicture, { subject, split, columns }: SampleDetails): PictureFields {
  return {
    ...(subject && subject !== picture.subject && { subject }),
    ...(split && split !== picture.split && { split }),
    ...withColumns(picture, columns),
  };
}

export interface Corrections {
  change: Change;
  /** Pictures that get their first label, another label, or none. */
  added: Relabelling[];
  changed: Relabelling[];
  cleared: Relabelling[];
  /** How many keep their label, and get another subject, split, exact number, rating or other column. */
  others: number;
  newLabels: string[];
}

/** `pictureOf` finds the project's picture behind a file that was read. */
export function correctionsFrom(
  { project }: Contents,
  { samples, scale, unlabelled, orderIsGuess }: Pick<ReadResult, 'samples' | 'scale' | 'unlabelled' | 'orderIsGuess'>,
  pictureOf: (image: Blob) => ProjectPicture | undefined,
): Corrections {
  const { change, place, newLabels } = placeScale(project, { samples, scale, orderGuessed: orderIsGuess });
  const after = { ...project, ...change.project?.(project) };
  const edits = new Map<number, PictureFields>();
  const found: Corrections = {
    change: { ...change, pictures: edits },
    added: [],
    changed: [],
    cleared: [],
    others: 0,
    newLabels,
  };
  const list = (into: Relabelling[], picture: ProjectPicture, fields: PictureFields): void => {
    edits.set(picture.id, fields);
    into.push({ picture, fields, from: labelText(project, picture), to: labelText(after, fields) });
  };
  for (const { image, ...sample } of samples) {
    const picture = pictureOf(image);
    if (!picture) continue;
    const { ratings, ...label } = place(sample);
    const rest = {
      ...newDetails(picture, sample),
      ...withRatings(picture, ratings),
      ...(ownNumber(after, label) !== undefined && label.value !== picture.value && { value: label.value }),
    };
    if (labelText(project, picture) === undefined) list(found.added, picture, { ...label, ...rest });
    else if (differs(after, picture, label)) list(found.changed, picture, { ...label, ...rest });
    else if (Object.keys(rest).length > 0) edits.set(picture.id, rest);
  }
  for (const { image, cleared, ...details } of unlabelled) {
    const picture = pictureOf(image);
    if (!picture) continue;
    const rest = newDetails(picture, details);
    if (cleared && labelText(project, picture) !== undefined)
      list(found.cleared, picture, { levelId: undefined, value: undefined, ...rest });
    else if (Object.keys(rest).length > 0) edits.set(picture.id, rest);
  }
  return { ...found, others: edits.size - found.added.length - found.changed.length - found.cleared.length };
}
