/** Tables for spreadsheets. */
import Papa from 'papaparse';
import { isUnfamiliar } from '../math/novelty';
import type { Box, Prediction, Problem, Scale } from '../math/types';
import { endLabels, spansOf } from '../math/units';
import { defuse } from './formulas';

type Cell = string | number | undefined;

/** A plain number is no formula, except at the start of a row, where another separator joins the rest to it. */
function safe(cell: Cell, column: number): Cell {
  return cell === undefined || (column > 0 && /^[+-]?\d+(\.\d+)?$/.test(String(cell))) ? cell : defuse(String(cell));
}

/** It tells Excel that the text is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

function line(cells: readonly Cell[]): string {
  return `${Papa.unparse([cells.map(safe)])}\r\n`;
}

export function toCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): Blob {
  return new Blob([BYTE_ORDER_MARK, [header, ...rows].map(line).join('')], { type: 'text/csv' });
}

function round(value: number | undefined): number | undefined {
  return value === undefined ? undefined : Number(value.toFixed(4));
}

/** A picture's grade, or why it has none. `face` and `object` count a picture's from 1, the largest first. */
export type GradeRow = { file: string } & (
  (Prediction & { face?: number; object?: number; box?: Box }) | { problem: string }
);

/** A table of grades that is written a row at a time. */
export interface GradeWriter {
  readonly header: string;
  row(grade: GradeRow, more?: readonly Cell[]): string;
}

/** The columns depend on the scale alone. Those that not every table has come late, so that the others keep their places. */
export function gradeCsvWriter(
  scale: Scale,
  boxes?: 'face' | 'object',
  moreColumns: readonly string[] = [],
): GradeWriter {
  const numeric = spansOf(scale) !== undefined;
  const answerColumns = [
    ...['label', 'score', 'interval_low', 'interval_high'],
    ...(numeric ? ['estimate', 'estimate_low', 'estimate_high'] : []),
    ...scale.levels.map(({ label }) => `p(${label})`),
    'unfamiliar',
  ];
  const boxColumns = boxes ? ['', '_x', '_y', '_width', '_height'].map((ending) => boxes + ending) : [];
  const lateColumns = [...boxColumns, ...moreColumns, 'differs'];
  const blanks = (columns: readonly string[]): Cell[] => columns.map(() => '');
  return {
    header: BYTE_ORDER_MARK + line(['file', ...answerColumns, 'problem', ...lateColumns]),
    row(grade, more = []) {
      if ('problem' in grade)
        return line([grade.file, ...blanks(answerColumns), grade.problem, ...blanks(lateColumns)]);
      const { file, label, score, interval, estimate, probabilities, differs = '', box } = grade;
      return line([
        ...[file, label, round(score), ...endLabels(scale, interval)],
        ...(numeric ? [estimate?.value, estimate?.low, estimate?.high].map(round) : []),
        ...probabilities.map(round),
        ...[isUnfamiliar(grade) ? 'yes' : 'no', ''],
        ...(boxes && box
          ? [grade[boxes], ...[box.x, box.y, box.width, box.height].map(Math.round)]
          : blanks(boxColumns)),
        ...[...more, differs],
      ]);
    },
  };
}

/**
 * A row for each graded file, then one for each file that could not be graded, with the cause. A `given` level takes
 * the place of the model's under `label`, and two more columns then say whose each label is, and what the model said.
 */
export function gradesCsv(
  scale: Scale,
  grades: readonly {
    name: string;
    prediction: Prediction;
    objects?: readonly Prediction[];
    given?: { level: number; by: string };
  }[],
  problems: readonly Problem[],
): Blob {
  const hasObjects = grades.some(({ objects }) => objects);
  const isMixed = !hasObjects && grades.some(({ given }) => given);
  const { header, row } = gradeCsvWriter(
    scale,
    hasObjects ? 'object' : undefined,
    isMixed ? ['label_by', 'model_label'] : [],
  );
  const rows = [
    ...grades.flatMap(({ name, prediction, objects, given }) => {
      if (objects) return objects.map((each, i) => row({ file: name, object: i + 1, ...each }));
      const label = given ? scale.levels[given.level].label : prediction.label;
      return row({ file: name, ...prediction, label }, isMixed ? [given?.by ?? 'model', prediction.label] : []);
    }),
    ...problems.map(({ file, message }) => row({ file, problem: message })),
  ];
  return new Blob([header, rows.join('')], { type: 'text/csv' });
}
