/** Pictures' paths. Each picture gets one that can mean no other, so that a table can name it. */
import { membersOf } from '../../ordinal/basics';
import type { Change, ItemFields } from './changes';
import type { Item } from './records';

/** `baseName('ripe/1.jpg')` is `1.jpg`. */
export function baseName(path: string): string {
  return path.replace(/^.*\//, '');
}

function key(path: string): string {
  return path.normalize().toLowerCase().replaceAll('.zip/', '/');
}

/** Its name, unless another has that too: then its path through its zip, or at worst its id as in `1 (17).jpg`. */
export function pathsOf(pictures: readonly Item[]): string[] {
  const paths = pictures.map(({ name }) => name);
  const taken = new Set(paths.map(key));
  for (const rows of membersOf(paths.map(key)).filter(({ length }) => length > 1)) {
    taken.delete(key(paths[rows[0]]));
    for (const row of rows) {
      const { id, name, path = name } = pictures[row];
      for (paths[row] = path; taken.has(key(paths[row]));) paths[row] = paths[row].replace(/(\.\w+)?$/, ` (${id})$1`);
      taken.add(key(paths[row]));
    }
  }
  return paths;
}

/** Gives different pictures of one name their paths for good, so that a path stays when its namesake is removed. */
export function renameNamesakes(pictures: readonly Item[]): Change {
  const copies = membersOf(pictures.map(({ hash, name }) => `${hash} ${name}`)).map((rows) =>
    rows.map((row) => pictures[row]),
  );
  const paths = pathsOf(copies.map(([first]) => first));
  const renamed = copies.flatMap((group, i) =>
    paths[i] === group[0].name
      ? []
      : group.map(({ id }): [number, ItemFields] => [id, { name: paths[i], path: undefined }]),
  );
  return { items: new Map(renamed) };
}
