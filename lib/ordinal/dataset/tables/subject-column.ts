/** The column that says which rows show one plant, patient or fruit, where none is plainly named so. */
import { wordsOf } from '../../text/typed';
import { labelMerit, namesRaters } from './headings';
import type { Layout } from './layout';

const THINGS =
  /^(?:plant|tree|vine|leaf|flower|seed|fruit|bunch|plot|pot|tray|sample|slide|case|lesion|wound|tooth|eye|knee|study|exam|visit|donor|child|user|cow|pig|sheep|horse|dog|cat|mouse|rat|fish|bird|item|object|product|part|car|vehicle|building|video|film|clip|scene|group)s?\b/;
const NUMBERED = /(?:\b|^p)(?:id|no|nr|num|number|code|tag|name)$/;
const CODE = /^\p{L}[\p{L} _-]*\d+$/u;
/** Fewer different values than this are more often kinds, such as species or sites, than subjects. */
const MANY = 10;

export interface SubjectColumn {
  readonly column: number;
  /** Whether it is used unless someone says otherwise. */
  readonly taken: boolean;
  /** Whether it needs no question. */
  readonly sure: boolean;
}

/** A column whose values repeat, and that is named like a thing or an id, or holds codes such as `P017`. */
export function likelySubjects(
  { headings, rows, sample, fileColumn }: Layout,
  unused: readonly number[],
): SubjectColumn | undefined {
  const found = unused.flatMap((column) => {
    const heading = wordsOf(headings[column]).join(' ');
    if (labelMerit(heading) > 0 || namesRaters(heading)) return [];
    const isNamed = THINGS.test(heading) || NUMBERED.test(heading);
    if (!isNamed && !sample.every((cells) => !cells[column] || CODE.test(cells[column]))) return [];
    const filled = rows.filter(({ cells }) => cells[column]);
    const values = [...new Set(filled.map(({ cells }) => cells[column]))];
    if (values.length < 2 || values.length >= new Set(filled.map(({ cells }) => cells[fileColumn])).size) return [];
    const rest = heading.replace(THINGS, '').trim();
    const isThing = rest !== heading && (rest === '' || NUMBERED.test(rest));
    const areCodes = values.every((value) => CODE.test(value));
    const isMany = values.length >= MANY;
    if (!isThing && !NUMBERED.test(heading) && !(areCodes && values.length > 3)) return [];
    const areNumbered = values.every((value) => /\d/.test(value));
    const isInName = NUMBERED.test(heading) && sample.every((cells) => cells[fileColumn].startsWith(cells[column]));
    const sure = areNumbered && (isInName || (isThing && values.length > 3));
    return [{ column, sure, taken: sure || isMany || (isThing && areNumbered), count: values.length }];
  });
  // Of a plant and its leaves, the plant keeps more together.
  return found.sort(
    (a, b) => Number(b.taken) - Number(a.taken) || Number(b.sure) - Number(a.sure) || a.count - b.count,
  )[0];
}
