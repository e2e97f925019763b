/** What an arriving picture is to a project. The same bytes are the same picture, whatever its name. */
import { addTo, groupBy } from '../../ordinal/basics';
import type { PictureFields } from './changes';
import { numbersOf } from './levels';
import { withRatings } from './ratings';
import type { Contents, Project, ProjectPicture } from './types';

type Label = Pick<ProjectPicture, 'levelId' | 'value'>;

/** A stored picture with another label. `from` and `to` are in the user's words, and undefined for no label. */
export interface Relabelling {
  picture: ProjectPicture;
  fields: PictureFields;
  from?: string;
  to?: string;
}

export type Arrival = Omit<ProjectPicture, 'id' | 'removed'>;

export type ArrivalMatch =
  | { kind: 'new' }
  /** The same bytes came earlier in this import. */
  | { kind: 'copy' }
  /** `fields` fills in what the stored picture lacks. */
  | { kind: 'known' | 'labelled'; id: number; fields: PictureFields }
  | { kind: 'differs'; pictures: ProjectPicture[]; fields: PictureFields };

/** The number that is finer than its label, while its label holds it. */
export function ownNumber(project: Project, label: Label): number | undefined {
  const level = label.value === undefined ? undefined : project.levels.find(({ id }) => id === label.levelId);
  const [number] = level ? numbersOf(project, [label]) : [];
  const named = level?.value ?? (level?.min === level?.max ? level?.min : undefined);
  return number === label.value && number !== named ? number : undefined;
}

/** `18–64 (33)`. */
export function labelText(project: Project, label: Label): string | undefined {
  const [level, number] = [project.levels.find(({ id }) => id === label.levelId), ownNumber(project, label)];
  return level && (number === undefined ? level.label : `${level.label} (${number})`);
}

/** A label with no number of its own agrees with any number in its level. */
export function differs(project: Project, one: Label, other: Label): boolean {
  const numbers = [one, other].flatMap((label) => ownNumber(project, label) ?? []);
  return one.levelId !== other.levelId || (numbers.length === 2 && numbers[0] !== numbers[1]);
}

/** The picture's other columns with those that arrive, if that changes any. */
export function withColumns(picture: ProjectPicture, arriving: Arrival['columns'] = {}): PictureFields {
  const isNew = Object.entries(arriving).some(([heading, cell]) => picture.columns?.[heading] !== cell);
  return isNew ? { columns: { ...picture.columns, ...arriving } } : {};
}

/** Judges each arrival of one import in turn. The project has the import's levels already. */
export function arrivalsTo({ project, pictures }: Contents): (arrival: Arrival) => ArrivalMatch {
  const stored = groupBy(
    pictures.filter(({ removed }) => !removed),
    ({ hash }) => hash,
  );
  const arrived = new Map<string, Arrival[]>();
  const levelIds = new Set<string | undefined>(project.levels.map(({ id }) => id));
  return (arrival) => {
    const { hash, name, levelId, value, subject, split, columns, ratings, picked } = arrival;
    const agrees = (other: Label): boolean => levelId === undefined || !differs(project, other, arrival);
    const earlier = [...(arrived.get(hash) ?? [])];
    addTo(arrived, hash, arrival);
    const copies = stored.get(hash);
    // Under one name they are several people's ratings. With other labels they are added, and flagged as duplicates.
    if (!copies) return { kind: earlier.some((other) => other.name !== name && agrees(other)) ? 'copy' : 'new' };

    const namesakes = copies.filter((copy) => copy.name === name);
    const same = namesakes.find(agrees) ?? copies.find(agrees);
    if (same) {
      const lacksNumber = ownNumber(project, arrival) !== undefined && ownNumber(project, same) === undefined;
      return {
        kind: 'known',
        id: same.id,
        fields: {
          ...(subject && !same.subject && { subject }),
          ...(lacksNumber && { value }),
          ...withColumns(same, columns),
          ...withRatings(same, ratings),
        },
      };
    }
    const meant = namesakes.length > 0 ? namesakes : copies;
    const bare = meant.find((copy) => !levelIds.has(copy.levelId));
    if (!bare)
      return {
        kind: 'differs',
        pictures: meant,
        fields: { levelId, value, ...withColumns(meant[0], columns), ...withRatings(meant[0], ratings) },
      };
    const fields = {
      levelId,
      value,
      subject: bare.subject ?? subject,
      split: bare.split ?? split,
      ...(picked && { picked }),
      ...withColumns(bare, columns),
      ...withRatings(bare, ratings),
    };
    copies[copies.indexOf(bare)] = { ...bare, ...fields };
    return { kind: 'labelled', id: bare.id, fields };
  };
}
