import { quote, some } from '../../text/typed';
import type { Choice, ParsedTable, Question, TableSettings } from '../types';
import type { Columns, SubjectColumn } from './columns';

/** The other ways to read a table. */
export interface Alternatives {
  sheets: string[];
  fileColumns: number[];
  labels: Pick<Columns, 'labels' | 'rivals'>;
  subjects?: SubjectColumn;
}

export function tableQuestions(parsed: ParsedTable, alternatives: Alternatives): Question[] {
  const { file, columns, fileColumn, labelColumns } = parsed;
  const questions: Question[] = [];
  const choice = (label: string, settings: TableSettings): Choice => ({
    label,
    settings: { tables: { [file]: settings } },
  });
  const names = (list: number[]): string => some(list.map((column) => columns[column]));

  if (parsed.sheet !== undefined && alternatives.sheets.length > 0) {
    const message = `Several sheets of ${file} name pictures. ${quote(parsed.sheet)} was read, not ${some(alternatives.sheets)}.`;
    const choices = [parsed.sheet, ...alternatives.sheets].map((sheet) => choice(sheet, { sheet }));
    questions.push({ kind: 'sheet', file, message, choices });
  }
  if (alternatives.fileColumns.length > 0) {
    const message = `In ${file}, ${names([fileColumn])} was taken to name the pictures, but ${names(alternatives.fileColumns)} could too.`;
    const choices = [fileColumn, ...alternatives.fileColumns].map((column) =>
      choice(columns[column], { fileColumn: column }),
    );
    questions.push({ kind: 'file-column', file, message, choices });
  }
  const { labels, rivals } = alternatives.labels;
  if (rivals.length > 0) {
    const others = rivals.filter((group) => group.columns.join() !== labelColumns.join());
    const named = others.flatMap((group) =>
      group.columns.filter((column) => group.columns.length === 1 || !labelColumns.includes(column)),
    );
    const doubt =
      others.length > 0 ? `but ${names([...new Set(named)])} could hold them too` : 'for lack of a better column';
    const choices = [labels, ...others].map(({ kind, columns: group }, i) => {
      const meaning = i > 0 && kind === 'raters' && group.length > 1 ? ', each as a rater' : '';
      const labelColumn = i === 0 || group.length > 1 ? group : group[0];
      return choice(group.map((column) => columns[column]).join(', ') + meaning, { labelColumn });
    });
    questions.push({
      kind: 'label-column',
      file,
      message: `In ${file}, the labels were taken from ${names(labelColumns)}, ${doubt}.`,
      choices: [...choices, choice('Leave this table out', { skip: true })],
    });
  }
  if (labels.unsure) {
    const meaning = (votes: boolean): string =>
      votes ? 'counts of the votes for each mark' : 'the marks of several raters';
    const votes = labels.kind === 'votes';
    const message = `In ${file}, ${names(labelColumns)} were read as ${meaning(votes)}, but could be ${meaning(!votes)}.`;
    const choices = [votes, !votes].map((each) => choice(`They are ${meaning(each)}`, { votes: each }));
    questions.push({ kind: 'votes', file, message, choices });
  }
  if (alternatives.subjects?.sure === false) {
    const { column, taken } = alternatives.subjects;
    const message = `In ${file}, do rows with the same ${names([column])} show the same thing, such as one plant or one patient? Such pictures must be kept together, or the figures look too good.`;
    const choices = [
      choice('Yes, keep them together', { subjectColumn: column }),
      choice('No, they are unrelated', { subjectColumn: null }),
    ];
    questions.push({ kind: 'subject', file, message, choices: taken ? choices : choices.reverse() });
  }
  return questions;
}
