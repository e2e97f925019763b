/** Which sidecar belongs to a picture. */
import { groupBy } from '../../ordinal/dataset/lists';
import { withoutEnding } from '../../ordinal/dataset/paths/path';

/**
 * From the paths of some files, the function that finds a picture's sidecar among them: `a.jpg.xmp`, or else `a.xmp`
 * if that can be no other file's. Beside `a.jpg` and `a.cr3` it is the raw file's.
 */
export function sidecarFinder(paths: readonly string[]): (picture: string) => string | undefined {
  const keyOf = (path: string): string => path.normalize().toLowerCase();
  const byStem = groupBy(paths, (path) => keyOf(withoutEnding(path)));
  const isSidecar = (path: string): boolean => /\.xmp$/i.test(path);
  return (picture) => {
    const own = byStem.get(keyOf(picture))?.filter(isSidecar);
    const namesakes = byStem.get(keyOf(withoutEnding(picture))) ?? [];
    return (
      own?.find((path) => path.startsWith(picture)) ??
      own?.[0] ??
      (namesakes.length === 2 ? namesakes.find(isSidecar) : undefined)
    );
  };
}
