/** Tables with a row for each box. They are read as any table is, and the boxes are then found among their columns. */
import { groupBy } from '../../math/lists';
import type { Box } from '../../math/types';
import { parseNumber } from '../../scale/numbers';
import { wordsOf } from '../../text/typed';
import { settingsOf, type TableLabels } from '../table-labels';
import { labelMerit } from '../tables/headings';
import type { Entry } from '../tables/read-table';
import type { ParsedTable, ReadSettings } from '../types';
import { boxAround, boxOf, fromCentre, statedSize, type Drawing, type Shape } from './annotation';

const SIDES = ['width|w', 'height|h'];
/** The headings of a box's four numbers, without marks, and the box that those give. */
const LAYOUTS: [headings: string[], toBox: (numbers: unknown[]) => Box][] = [
  [['xmin|x1|xtl|left', 'ymin|y1|ytl|top', 'xmax|x2|xbr|right', 'ymax|y2|ybr|bottom'], boxAround],
  [['xcent(er|re)|cent(er|re)x|cx', 'ycent(er|re)|cent(er|re)y|cy', ...SIDES], (numbers) => fromCentre(boxOf(numbers))],
  [['x|xmin|left', 'y|ymin|top', ...SIDES], boxOf],
];
const TENSORFLOW_CSV = 'filename,width,height,class,xmin,ymin,xmax,ymax';

interface Layout {
  box: string[];
  size: string[];
  toBox: (numbers: unknown[]) => Box;
}

function headingsLike(headings: readonly string[], prefix: string, patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => {
    const whole = new RegExp(`^(${prefix})?(${pattern})$`);
    return headings.find((heading) => whole.test(wordsOf(heading).join(''))) ?? [];
  });
}

function layoutOf({ columns }: ParsedTable): Layout | undefined {
  for (const [patterns, toBox] of LAYOUTS) {
    const prefixed = columns.filter((heading) => /^b?box/i.test(heading));
    const box = headingsLike([...prefixed, ...columns], 'b?box', patterns);
    const others = columns.filter((heading) => !box.includes(heading));
    if (box.length === 4) return { box, size: headingsLike(others, 'image|img', SIDES), toBox };
  }
  return undefined;
}

function cellsOf({ columns = {} }: Entry, headings: readonly string[]): string[] {
  return headings.map((heading) => columns[heading] ?? '');
}

/**
 * One box beside each picture's label, as a face's beside an age, only says where the subject is. A table is about
 * objects if it has TensorFlow's headings, or if it gives classes and one rater drew two boxes on some picture.
 */
function isAboutObjects(table: ParsedTable, layout: Layout, pictures: readonly Entry[][]): boolean {
  if (table.columns.join().toLowerCase() === TENSORFLOW_CSV) return true;
  const heading = table.columns[table.labelColumns[0]];
  if (labelMerit(heading) < 2 && !/class|label|categor|^(name|object)$/i.test(heading)) return false;
  const byRater = pictures.flatMap((rows) => [...groupBy(rows, ({ ratings }) => ratings[0]?.rater).values()]);
  return byRater.some((rows) => new Set(rows.map((row) => cellsOf(row, layout.box).join())).size > 1);
}

function shapeOf(row: Entry, { box, size, toBox }: Layout): Shape[] {
  const cells = cellsOf(row, box);
  const [{ label, where, fault }] = row.ratings;
  if (label === '' && cells.join('') === '') return [];
  const others = Object.entries(row.columns ?? {}).filter(([name]) => !box.includes(name) && !size.includes(name));
  const columns = others.length > 0 ? Object.fromEntries(others) : undefined;
  return [{ label, where, fault, columns, box: toBox(cells.map((cell) => parseNumber(cell))) }];
}

export function boxesInTables({ tables, rows }: TableLabels, settings: ReadSettings): Drawing[] {
  const candidates = tables.flatMap((table) => {
    const layout = layoutOf(table);
    const { boxes } = settingsOf(table.file, settings);
    if (!layout || table.labelColumns.length !== 1 || boxes === false) return [];
    const own = [...rows].map(([picture, all]) => [picture, all.filter((row) => row.table === table.file)] as const);
    const pictures = new Map(own.filter(([, list]) => list.length > 0));
    return {
      file: table.file,
      layout,
      pictures,
      isSure: boxes ?? isAboutObjects(table, layout, [...pictures.values()]),
    };
  });
  // One split's table may happen to have a single box in each picture.
  if (!candidates.some(({ isSure }) => isSure)) return [];
  return candidates.flatMap(({ file, layout, pictures }) => {
    const drawings = [...pictures].map(([picture, list]) => {
      const [width, height] = cellsOf(list[0], layout.size).map((cell) => parseNumber(cell));
      return { file, picture, size: statedSize(width, height), shapes: list.flatMap((row) => shapeOf(row, layout)) };
    });
    const inPixels = drawings.some(({ shapes }) => shapes.some(({ box }) => box.width >= 2 || box.height >= 2));
    return drawings.map((drawing): Drawing => ({ ...drawing, unit: inPixels ? 'pixels' : 'fractions' }));
  });
}
