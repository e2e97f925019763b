/** A project's labels and ratings as tables. Adding either to the project again changes nothing. */
import { distinct, namesRaters } from '../../ordinal/basics';
import { itemsOf, soleRater, UNNAMED, type LabelledItem } from './labels';
import { pathsOf } from './paths';
import type { Contents } from './records';

export interface CsvTable {
  header: string[];
  rows: (string | number | undefined)[][];
}

/** What a rater with no name is called, on the page and in a table. */
const NO_NAME = 'No name';

export function raterName(rater: string): string {
  return rater === UNNAMED ? NO_NAME : rater;
}

export function raterNamed(name: string): string {
  return name === NO_NAME ? UNNAMED : name;
}

type Columns<Row> = Record<string, (row: Row) => string | number | undefined>;

/** A column of `optional` is there only if some row has a cell in it. */
function tableOf<Row>(rows: readonly Row[], always: Columns<Row>, optional: Columns<Row>): CsvTable {
  const filled = Object.entries(optional).filter(([, cellOf]) => rows.some((row) => cellOf(row) !== undefined));
  const columns = [...Object.entries(always), ...filled];
  return {
    header: columns.map(([heading]) => heading),
    rows: rows.map((row) => columns.map(([, cellOf]) => cellOf(row))),
  };
}

function withPaths(contents: Contents): (LabelledItem & { path: string })[] {
  const items = itemsOf(contents);
  return pathsOf(items).map((path, i) => ({ ...items[i], path }));
}

/** A label that is one named rater's alone says whose, so that it counts as theirs in another project. */
export function labelTable(contents: Contents): CsvTable {
  const { levels } = contents.project;
  const items = withPaths(contents);
  const optional: Columns<LabelledItem> = {
    value: ({ label }) => label?.value,
    rater: (item) => soleRater(item) || undefined,
  };
  for (const heading of distinct(items.flatMap(({ columns = {} }) => Object.keys(columns)))) {
    if (namesRaters(heading)) continue;
    const name = /^(file|label|subject|split|value|__proto__)$/i.test(heading) ? `other ${heading}` : heading;
    optional[name] = ({ columns = {} }) => (Object.hasOwn(columns, heading) ? columns[heading] : undefined);
  }
  const always: Columns<LabelledItem> = {
    file: ({ path }) => path,
    label: ({ label }) => label && levels[label.level].label,
    subject: ({ subject }) => subject,
    split: ({ split }) => split,
  };
  return tableOf(items, always, optional);
}

/** A row for each rating. */
export function ratingTable(contents: Contents): CsvTable {
  const { levels } = contents.project;
  return tableOf(
    withPaths(contents).flatMap(({ path, votes }) => votes.map((vote) => ({ ...vote, path }))),
    { file: ({ path }) => path, label: ({ level }) => levels[level].label, rater: ({ rater }) => raterName(rater) },
    { value: ({ value }) => value },
  );
}
