import { distinct } from '../lists';
import { quote, some } from '../text';
import type { Choice, Question, ParsedTable, TableSettings } from '../types';

/** The other ways to read a table. */
export interface Alternatives {
  sheets: string[];
  fileColumns: number[];
  labelColumns: number[];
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
  if (alternatives.labelColumns.length > 0) {
    const rivals = alternatives.labelColumns.filter((column) => labelColumns.length > 1 || column !== labelColumns[0]);
    const doubt = rivals.length > 0 ? `but ${names(rivals)} could hold them too` : 'for lack of a better column';
    const taken = choice(labelColumns.map((column) => columns[column]).join(', '), { labelColumn: labelColumns });
    const others = distinct(rivals).map((column) => choice(columns[column], { labelColumn: column }));
    const choices = [taken, ...others, choice('Leave this table out', { skip: true })];
    questions.push({
      kind: 'label-column',
      file,
      message: `In ${file}, the labels were taken from ${names(labelColumns)}, ${doubt}.`,
      choices,
    });
  }
  return questions;
}
