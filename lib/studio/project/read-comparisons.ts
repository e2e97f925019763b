/** A table with the columns `left`, `right`, `higher` and `rater`, as comparisons of a project's pictures. */
import { LIMITS, namesRaters, quote, refuse, RungError, tidy, tooLarge, type Problem } from '../../ordinal/basics';
import { comparisonColumns, filled, openSheets, PictureIndex } from '../../ordinal/formats';
import type { LabelledItem } from './labels';
import { pathsOf } from './paths';
import type { ProjectComparison } from './records';

/** A title or some remarks may stand above the headings. */
const HEADINGS_WITHIN = 8;

export async function readComparisons(
  file: File,
  pictures: readonly LabelledItem[],
): Promise<{ comparisons: ProjectComparison[]; problems: Problem[] }> {
  if (file.size > LIMITS.tableBytes) throw tooLarge(file.name, LIMITS.tableBytes);
  const index = new PictureIndex(pathsOf(pictures).map((path) => ({ path, zip: '' })));
  const lookup = (cell: string): number[] | undefined => index.find(cell, { path: file.name, zip: '' })?.pictures;
  const [{ rows: written, faults } = { rows: [], faults: [] }] = await openSheets(file, file.name, lookup, {});
  const rows = written.map((cells) => cells.map((cell) => cell.trim()));
  const headerRow = rows.slice(0, HEADINGS_WITHIN).findIndex(comparisonColumns);
  const headings = rows[headerRow] ?? [];
  const columns = comparisonColumns(headings) ?? refuse(`${file.name} needs the columns left, right and higher.`);
  const raterColumn = headings.findIndex(namesRaters);

  function idOf(cell: string): number {
    const found =
      lookup(cell) ?? refuse(cell ? `names ${quote(cell)}, which is not in the project` : 'lacks a picture');
    return found.length === 1
      ? pictures[found[0]].id
      : refuse(`names ${quote(cell)}, which may be ${found.length} pictures`);
  }
  function comparisonOf(cells: readonly string[]): ProjectComparison {
    if (filled(cells.slice(headings.length)) > 0) refuse('has more cells than the table has columns');
    const [leftCell, rightCell, higherCell] = columns.map((column) => cells[column]);
    const left = idOf(leftCell ?? '');
    const right = idOf(rightCell ?? '');
    if (left === right) refuse(`compares ${quote(leftCell)} with itself`);
    const winner = higherCell ? lookup(higherCell)?.map((row) => pictures[row].id) : [];
    const sides = (['left', 'right'] as const).filter((side) => winner?.includes({ left, right }[side]));
    if (higherCell && sides.length !== 1)
      refuse(`has ${quote(higherCell)} as the higher one. Name one of its two pictures, or leave it empty for a tie`);
    const rater = tidy(cells[raterColumn] ?? '');
    return { left, right, ...(sides[0] && { higher: sides[0] }), ...(rater && { rater }) };
  }

  const problems = faults.map((fault) => ({ file: file.name, message: `${file.name} ${fault}` }));
  const comparisons = rows.flatMap((cells, row) => {
    try {
      return row <= headerRow || filled(cells) === 0 ? [] : comparisonOf(cells);
    } catch (error) {
      if (!(error instanceof RungError)) throw error;
      problems.push({ file: file.name, message: `Row ${row + 1} of ${file.name} ${error.message}.` });
      return [];
    }
  });
  return { comparisons, problems };
}

/** By its first lines. */
export async function holdsComparisons(file: File): Promise<boolean> {
  const start = /\.xls[xm]$/i.test(file.name) && file.size <= LIMITS.tableBytes ? file : file.slice(0, 4096);
  const sheets = await openSheets(start, file.name, () => undefined, {}).catch(() => []);
  return sheets.some(({ rows }) => rows.slice(0, HEADINGS_WITHIN).some(comparisonColumns));
}
