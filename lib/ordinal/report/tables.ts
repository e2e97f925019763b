/** Grades, lots and out-of-sample answers as CSV. docs/decisions.md explains each column. */
import Papa from 'papaparse';
import { BYTE_ORDER_MARK, csvLine, toCsv, type Cell } from '../files/csv';
import { distinct } from '../math/lists';
import { isUnfamiliar } from '../math/novelty';
import type { ScoredSample } from '../math/scored';
import type { Box, Prediction, Problem, Scale, Verdict } from '../math/types';
import { endLabels, spansOf } from '../math/units';
import type { Estimated, Lot, LotMember } from './lots';

function round(value: number | undefined): number | undefined {
  return value === undefined ? undefined : Number(value.toFixed(4));
}

/** A picture's grade, or why it has none. `face` and `object` count a picture's from 1, the largest first. */
export type GradeRow = { file: string; seconds?: number; columns?: Readonly<Record<string, string>> } & (
  Answered | { problem: string }
);

type Answered = Prediction & { face?: number; object?: number; box?: Box; given?: { level: number; by: string } };

/** A table of grades that is written a row at a time. */
export interface GradeWriter {
  readonly header: string;
  row(grade: GradeRow): string;
  /** As much of some rows as a summary needs. */
  read(rows: string, file: string): LotMember[];
}

export interface GradeColumns {
  boxes?: 'face' | 'object';
  /** The rows are moments of a video. */
  timed?: boolean;
  rule?: boolean;
  /** Some rows have a `given` level, which takes the place of the model's under `label`. */
  given?: boolean;
  /** The headings of the user's own table. */
  own?: readonly string[];
}

/** A heading of the user's that one of ours has taken gets `table_` in front. */
function beside(ours: readonly string[], theirs: readonly string[]): string[] {
  const free = (heading: string): string =>
    ours.includes(heading) || theirs.includes(heading) ? free(`table_${heading}`) : heading;
  return theirs.map((heading) => (ours.includes(heading.toLowerCase()) ? free(`table_${heading}`) : heading));
}

type Column = [heading: string, cellOf: (grade: Answered) => Cell];

function gradeColumns(scale: Scale, { boxes, rule, given }: GradeColumns): Column[] {
  const only = (wanted: unknown, ...columns: Column[]): Column[] => (wanted ? columns : []);
  const yesOrNo = (isSo: unknown): string => (isSo ? 'yes' : 'no');
  return [
    ['label', (grade) => (grade.given ? scale.levels[grade.given.level] : grade).label],
    ...only(
      spansOf(scale),
      ['estimate', ({ estimate }) => round(estimate?.value)],
      ['estimate_low', ({ estimate }) => round(estimate?.low)],
      ['estimate_high', ({ estimate }) => round(estimate?.high)],
    ),
    ['interval_low', ({ interval }) => endLabels(scale, interval)[0]],
    ['interval_high', ({ interval }) => endLabels(scale, interval)[1]],
    ...only(rule, ['rule', (grade) => grade.rule]),
    ['unsure', ({ unsure }) => yesOrNo(unsure)],
    ['unfamiliar', (grade) => yesOrNo(isUnfamiliar(grade))],
    ['differs', ({ differs }) => (differs === 'otherwise' ? 'unusual' : differs)],
    ...scale.levels.map(({ label }, k): Column => [`p(${label})`, ({ probabilities }) => round(probabilities[k])]),
    ['score', ({ score }) => round(score)],
    ...only(given, ['label_by', (grade) => grade.given?.by ?? 'model'], ['model_label', ({ label }) => label]),
    ...(boxes ? [[boxes, (grade) => grade[boxes]] satisfies Column] : []),
    ...only(
      boxes,
      ...(['x', 'y', 'width', 'height'] as const).map((key): Column => [
        `${boxes}_${key}`,
        ({ box }) => box && Math.round(box[key]),
      ]),
    ),
  ];
}

export function gradeCsvWriter(scale: Scale, wanted: GradeColumns = {}): GradeWriter {
  const { own = [], timed } = wanted;
  const answers = gradeColumns(scale, wanted);
  const ours = ['file', ...(timed ? ['seconds'] : []), ...answers.map(([heading]) => heading), 'problem'];
  return {
    header: BYTE_ORDER_MARK + csvLine([...ours, ...beside(ours, own)]),
    row: (grade) =>
      csvLine([
        grade.file,
        ...(timed ? [round(grade.seconds)] : []),
        ...('problem' in grade
          ? [...answers.map(() => ''), grade.problem]
          : [...answers.map(([, cellOf]) => cellOf(grade)), '']),
        ...own.map((heading) => grade.columns?.[heading]),
      ]),
    read: (rows, file) =>
      Papa.parse<string[]>(rows, { delimiter: ',', skipEmptyLines: true }).data.map((cells) => {
        const [score, unfamiliar, rule, problem] = ['score', 'unfamiliar', 'rule', 'problem'].map(
          (heading) => cells[ours.indexOf(heading)],
        );
        return problem
          ? { file, problem }
          : { file, score: Number(score), novelty: unfamiliar === 'yes' ? Infinity : 0, rule: rule as Verdict };
      }),
  };
}

/** A row for each graded file or each of its objects, then one for each file that could not be graded. */
export function gradesCsv(
  scale: Scale,
  grades: readonly (Pick<Answered, 'given'> &
    Pick<GradeRow, 'columns'> & { name: string; prediction: Prediction; objects?: readonly Prediction[] })[],
  problems: readonly Problem[],
): Blob {
  const hasObjects = grades.some(({ objects }) => objects);
  const { header, row } = gradeCsvWriter(scale, {
    boxes: hasObjects ? 'object' : undefined,
    rule: grades.some(({ prediction }) => prediction.rule),
    given: !hasObjects && grades.some(({ given }) => given),
    own: distinct(grades.flatMap(({ columns = {} }) => Object.keys(columns))),
  });
  const rows = [
    ...grades.flatMap(({ name: file, prediction, objects, given, columns }) =>
      objects
        ? objects.map((each, i) => row({ file, object: i + 1, ...each, columns }))
        : row({ file, ...prediction, given, columns }),
    ),
    ...problems.map(({ file, message }) => row({ file, problem: message })),
  ];
  return new Blob([header, rows.join('')], { type: 'text/csv' });
}

/** A row for each lot. `by` heads its group's cells. */
export function lotsCsv(
  { levels }: Scale,
  lots: Iterable<Lot>,
  { by, worst, rule }: { by: readonly string[]; worst: 'lowest' | 'highest'; rule: boolean },
): Blob {
  const withEnds = (heading: string): string[] => [heading, `${heading}_low`, `${heading}_high`];
  const cellsOf = (found?: Estimated): Cell[] => [found?.value, found?.low, found?.high].map(round);
  const ours = [
    ...['count', ...withEnds('mean'), 'worst', 'worst_file', ...(rule ? ['flagged'] : [])],
    ...levels.flatMap(({ label }) => withEnds(`share(${label})`)),
    ...['unfamiliar', 'problems'],
  ];
  const rows = Array.from(lots, (lot) => [
    ...[...lot.group, lot.count, ...cellsOf(lot.mean)],
    ...[levels[lot[worst]?.level ?? -1]?.label, lot[worst]?.file, ...(rule ? [lot.flagged] : [])],
    ...levels.flatMap((_, level) => cellsOf(lot.shares?.[level])),
    ...[lot.unfamiliar, lot.problems],
  ]);
  return toCsv([...beside(ours, by), ...ours], rows);
}

/** A labelled picture with its answer from weights that never saw it. */
export type OutOfSample = ScoredSample & { name: string; role: 'validation' | 'test' | 'training' };

export function outOfSampleCsv(scale: Scale, samples: readonly OutOfSample[]): Blob {
  const numbers = (...cells: Cell[]): Cell[] => (spansOf(scale) ? cells : []);
  const subjects = new Map<unknown, number>();
  const groupOf = (subject: unknown): number => subjects.get(subject) ?? subjects.set(subject, subjects.size + 1).size;
  return toCsv(
    ['file', 'label', 'model_label', ...(numbers('value', 'estimate') as string[]), 'role', 'group', 'score'],
    samples.map(({ name, truth, answer, value, estimate, role, subject, score }) => [
      ...[name, scale.levels[truth].label, scale.levels[answer].label, ...numbers(value, round(estimate))],
      ...[role, groupOf(subject ?? {}), round(score)],
    ]),
  );
}
