/** Subjects from pictures' paths, picked by example. */
import type { Change } from './changes';
import type { LabelledItem } from './labels';

/** A folder counted upward from the file, or a word of the file's name counted from its start. Both start at 0. */
export interface PathPart {
  kind: 'folder' | 'word';
  index: number;
}

function split(path: string): Record<PathPart['kind'], string[]> {
  const [name, ...folder] = path.split('/').reverse();
  return { folder, word: name.replace(/\.[^.]*$/, '').match(/[^\s_.()-]+/g) ?? [] };
}

/** `pathParts('farm/tree7_day2.jpg')` has the texts `farm`, `tree7` and `day2`. */
export function pathParts(path: string): (PathPart & { text: string })[] {
  const { folder, word } = split(path);
  return [
    ...folder.map((text, index) => ({ kind: 'folder' as const, index, text })).reverse(),
    ...word.map((text, index) => ({ kind: 'word' as const, index, text })),
  ];
}

/** A picture whose path lacks that part keeps the subject it has. */
export function subjectsFromPaths(pictures: readonly LabelledItem[], { kind, index }: PathPart): Change {
  return {
    items: new Map(
      pictures.flatMap(({ id, name }) => {
        const subject = split(name)[kind].at(index);
        return subject ? [[id, { subject }]] : [];
      }),
    ),
  };
}
