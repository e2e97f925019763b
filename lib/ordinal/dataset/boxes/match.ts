/** Finds the picture that each annotation is about. */
import { groupBy, sharedStart } from '../../math/lists';
import type { Problem } from '../../math/types';
import { some } from '../../text/typed';
import type { Listing } from '../listing';
import { fileNameOf, partsOf, PICTURE_ENDING, withoutEnding, type Location } from '../paths/path';
import { splitsOf, splitsOfFiles } from '../paths/splits';
import type { PictureIndex } from '../tables/picture-index';
import type { BoxFile, Drawing } from './annotation';

type Pair = readonly [file: string[], picture: string[]];

/** Whether a file reaches out of a folder with pictures of its own into one with files of its own, for a namesake. */
function reachesOutside(pairs: readonly Pair[]): (pair: Pair) => boolean {
  const homes = new Set(pairs.map((pair) => pair[0].slice(0, sharedStart(pair)).join('/')));
  return (pair) => {
    const shared = sharedStart(pair);
    return pair.every((parts) =>
      parts.some((_, depth) => depth > shared && homes.has(parts.slice(0, depth).join('/'))),
    );
  };
}

export function matchAnnotations(
  read: ReadonlyMap<Location, BoxFile>,
  { pictures, refused }: Listing,
  index: PictureIndex,
): { drawings: Drawing[]; problems: Problem[] } {
  const files = [...read.keys()];
  const byFolder = splitsOf(files);
  // A file that is named after its picture may have a split's word in its name by chance.
  const byName = splitsOfFiles(files.flatMap(({ path }) => (/\.json$/i.test(path) ? path : [])));
  // A picture that could not be read is a problem already.
  const unread = refused.filter((path) => PICTURE_ENDING.test(path));
  const listed = new Set(unread.map((path) => withoutEnding(fileNameOf(path))));
  const lost: { file: string; name: string; cause: string }[] = [];
  const lose = (file: string, name: string, isDoubtful?: boolean): [] => {
    const cause = isDoubtful
      ? 'several pictures are named so. Give each a name of its own'
      : 'no picture beside it is named so. Add the pictures, or correct the names';
    if (!listed.has(withoutEnding(fileNameOf(name)))) lost.push({ file, name, cause });
    return [];
  };

  const matched = [...read].flatMap(([file, { annotations }], i) => {
    const hints = { split: byName.get(file.path) ?? byFolder[i], texts: () => partsOf(file.path) };
    return annotations.flatMap(({ names, ...annotation }) => {
      const [name = ''] = names;
      const matches = names.flatMap((each) => index.find(each, file, hints) ?? []);
      const [picture] = matches.find((match) => match.pictures.length === 1)?.pictures ?? [];
      if (picture === undefined) return lose(file.path, name, matches.length > 0);
      const drawing = { ...annotation, file: file.path, picture, split: annotation.split ?? byName.get(file.path) };
      return [{ name, drawing, pair: [partsOf(file.path), partsOf(pictures[picture].path)] as const }];
    });
  });
  const isOutside = reachesOutside(matched.map(({ pair }) => pair));
  const drawings = matched.flatMap(({ name, drawing, pair }) => (isOutside(pair) ? lose(drawing.file, name) : drawing));
  const problems = [...groupBy(lost, ({ file, cause }) => file + cause).values()].map((group) => {
    const [{ file, cause }] = group;
    const count = group.length > 5 ? ` (${group.length.toLocaleString('en')} in all)` : '';
    return { file, message: `${file} is about ${some(group.map(({ name }) => name))}${count}, but ${cause}.` };
  });
  return { drawings, problems };
}
