/** Boxes: items with a region. Their picture is an item too, which says whether every object on it has a box. */
import { boxAlone, groupBy, LIMITS, refuse, type Box } from '../../ordinal/basics';
import { setOnItems, type Change } from './changes';
import { itemsOf, remembered, UNNAMED, type LabelledItem } from './labels';
import type { Given } from './ratings';
import type { Contents, Item, Rating } from './records';

/** Names what an item shows: its file's hash, and for a box its region too. */
export function sourceOf({ hash, region }: Pick<Item, 'hash' | 'region'>): string {
  return region ? `${hash} ${Object.values(boxAlone(region)).join(' ')}` : hash;
}

export function sourceParts(source: string): Pick<Item, 'hash' | 'region'> {
  const [hash, ...numbers] = source.split(' ');
  const [x, y, width, height] = numbers.map(Number);
  return { hash, region: numbers.length > 0 ? { x, y, width, height } : undefined };
}

export function hasBoxes(contents: Pick<Contents, 'project' | 'items'>): boolean {
  return itemsOf(contents).at(0)?.region !== undefined;
}

export interface BoxedPicture extends Item {
  readonly boxes: readonly (LabelledItem & { region: Box })[];
}

/** Each file once, with its boxes. */
export const boxedPicturesOf = remembered((contents: Contents): readonly BoxedPicture[] => {
  const boxes = groupBy(hasBoxes(contents) ? (itemsOf(contents) as BoxedPicture['boxes']) : [], ({ hash }) => hash);
  const whole = contents.items.filter(({ region, removed }) => !region && !removed);
  return [...groupBy(whole, ({ hash }) => hash).values()].map(([first]) => ({
    ...first,
    boxes: boxes.get(first.hash) ?? [],
  }));
});

/** A finder would take an object with no box, or with no label, for background. */
export function teachesFinder({ complete, boxes }: BoxedPicture): boolean {
  return complete === true && boxes.every(({ label }) => label);
}

function pictureWithId(contents: Contents, id: number): BoxedPicture {
  return boxedPicturesOf(contents).find((picture) => picture.id === id) ?? refuse('That picture has been removed.');
}

export function addBoxes(contents: Contents, pictureId: number, drawn: readonly (Given & { region: Box })[]): Change {
  const { hash, name, subject, split, columns, boxes } = pictureWithId(contents, pictureId);
  if (boxes.length + drawn.length > LIMITS.boxes) refuse(`A picture can have at most ${LIMITS.boxes} boxes.`);
  let { lastItemId } = contents.project;
  const added = drawn.map(({ region, levelId, picked }): Item => {
    const ratings: Rating[] = levelId === undefined ? [] : [{ by: 'rater', rater: UNNAMED, levelId, picked }];
    return { id: ++lastItemId, hash, name, region, subject, split, columns, ratings };
  });
  return { added, project: { lastItemId } };
}

export function removeBoxedPicture(contents: Contents, id: number): Change {
  const { hash } = pictureWithId(contents, id);
  const own = contents.items.filter((item) => item.hash === hash && !item.removed);
  return setOnItems(
    own.map((item) => item.id),
    { removed: true },
  );
}
