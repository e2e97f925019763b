import { distinct } from '../lists';
import { quote, some } from '../text';
import type { Choice, Question, TableReading, TableSettings } from '../types';

/** The other readings that a table allows. */
export interface Doubts {
  sheets: string[];
  fileColumns: number[];
  labelColumns: number[];
}

export function tableQuestions(reading: TableReading, doubts: Doubts): Question[] {
  const { file, columns, fileColumn, labelColumns } = reading;
  const questions: Question[] = [];
  const choice = (label: string, settings: TableSettings): Choice => ({
    label,
    settings: { tables: { [file]: settings } },
  });
  const names = (list: number[]): string => some(list.map((column) => columns[column]));

  if (reading.sheet !== undefined && doubts.sheets.length > 0) {
    const message = `Several sheets of ${file} name pictures. ${quote(reading.sheet)} was read, not ${some(doubts.sheets)}.`;
    const choices = [reading.sheet, ...doubts.sheets].map((sheet) => choice(sheet, { sheet }));
    questions.push({ kind: 'sheet', file, message, choices });
  }
  if (doubts.fileColumns.length > 0) {
    const message = `In ${file}, ${names([fileColumn])} was taken to name the pictures, but ${names(doubts.fileColumns)} could too.`;
    const choices = [fileColumn, ...doubts.fileColumns].map((column) =>
      choice(columns[column], { fileColumn: column }),
    );
    questions.push({ kind: 'file-column', file, message, choices });
  }
  if (doubts.labelColumns.length > 0) {
    const rivals = doubts.labelColumns.filter((column) => labelColumns.length > 1 || column !== labelColumns[0]);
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
