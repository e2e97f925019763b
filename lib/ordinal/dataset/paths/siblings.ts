/** Pictures whose names say that they show one thing: altered copies of a photo, or its left and its right. */
import { groupBy } from '../../math/lists';
import { fileNameOf, withoutEnding, type Location } from './path';

/** Roboflow names each altered copy of `a.jpg` as `a_jpg.rf.<hash>.jpg`. */
const ROBOFLOW = /(?:_[a-z]{3,4})?\.rf\.[\da-z]{20,}$/i;
const VIEWS = 'left|right|l|r|od|os|front|back|rear|side|top|bottom|dorsal|ventral|cc|mlo';
const COPIES = String.raw`copy(?: ?\(?\d+\)?)?|(?:aug(?:mented)?|rot(?:ated?)?|[hv]?flip(?:ped)?|mirror(?:ed)?)[_-]?\d{0,3}|orig(?:inal)?`;
/** Such a word stands between marks, or right after a number as in `7001L`. */
const MARK = new RegExp(String.raw`(?:^|[ _.-]+|(?<=\d))(?:${VIEWS}|${COPIES})(?=$|[ _.-])`, 'gi');

/**
 * For each picture, what its name shares with its copies and siblings. A word such as `left` counts only if it tells
 * some two pictures apart. Then it counts in every name, since a sibling may be added later.
 */
export function subjectsInNames(pictures: readonly Location[]): (string | undefined)[] {
  const names = pictures.map(({ path }) => {
    const written = withoutEnding(fileNameOf(path));
    const original = written.replace(ROBOFLOW, '');
    return { isCopy: original !== written, original, stem: original.replace(MARK, '').replace(/^[ _.-]+/, '') };
  });
  const families = groupBy(names, ({ stem }) => stem);
  const told = new Set(
    [...families].flatMap(([stem, family]) =>
      stem && family.some(({ original }) => original !== family[0].original) ? stem : [],
    ),
  );
  return names.map(({ isCopy, original, stem }) => {
    if (told.has(stem) || (told.size > 0 && stem !== '' && stem !== original)) return stem;
    return isCopy ? original : undefined;
  });
}
