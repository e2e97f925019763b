/** Star ratings from a photo manager, as labels. */
import type { Problem } from '../math/types';
import type { Listing } from './listing';
import { withoutEnding } from './paths/path';

/** Each picture's rating. A sidecar wins over the picture's own, and `a.jpg.xmp` over `a.xmp`. */
export function starsOf({ pictures, sidecars, refused }: Listing): {
  stars: (number | undefined)[];
  problems: Problem[];
} {
  const key = (path: string): string => path.normalize().toLowerCase();
  const namesOf = (path: string): string[] => [key(path), key(withoutEnding(path))];
  const beside = new Map(sidecars.map(({ path, stars }) => [key(withoutEnding(path)), stars]));
  const stars = pictures.map(({ path, stars: own }) => {
    const [whole, stem] = namesOf(path);
    return beside.get(whole) ?? beside.get(stem) ?? own;
  });
  const present = new Set(
    sidecars.length > 0 ? [...pictures.map(({ path }) => path), ...refused].flatMap(namesOf) : [],
  );
  const problems = sidecars
    .filter(({ path }) => !present.has(key(withoutEnding(path))))
    .map(({ path }) => ({
      file: path,
      message: `${path} is a sidecar with no picture of its name beside it. Add the picture.`,
    }));
  return { stars, problems };
}
