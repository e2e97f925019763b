/** How the labels were read, and what that leaves open. */
import type { Question, ReadResult, Sample, Scale, TableReading } from '../../lib/ordinal';
import { counted, grouped } from '../../lib/ordinal/wording';
import { wordsFor } from './flags';

const MOST_LEVELS = 20;

/** Safe to paste into a POSIX shell. */
function shellWord(word: string): string {
  return /^[\p{L}\d_+,./:=@%-]+$/u.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function tableLine(table: TableReading): string {
  const { file, sheet, columns, fileColumn, labelColumns, subjectColumn, splitColumn, rows, matched } = table;
  const uses = Object.entries({
    pictures: fileColumn,
    labels: labelColumns,
    subjects: subjectColumn,
    splits: splitColumn,
  })
    .map(([use, at]) => [use, [at ?? []].flat().map((column) => `"${columns[column]}"`)] as const)
    .flatMap(([use, names]) => (names.length > 0 ? `${use} in ${names.join(', ')}` : []));
  const found = `${grouped(matched)} of ${counted(rows, 'row')} found a picture`;
  return `Table ${file}${sheet ? `, sheet "${sheet}"` : ''}: ${uses.join('; ')}. ${found}.`;
}

function sourceLines({ labels, tables }: ReadResult): string[] {
  const fromPaths = {
    folder: ["The labels are the folders' names."],
    name: labels.from === 'name' ? [`The labels are in the file names: ${labels.pick} in ${labels.example}.`] : [],
    table: [],
    none: [],
  };
  return [...fromPaths[labels.from], ...tables.map(tableLine)];
}

function questionLines({ message, choices }: Question, tables: readonly TableReading[]): string[] {
  return [
    `Question: ${message}`,
    ...choices.map(({ label, settings }, i) => {
      const words = wordsFor(settings, tables).map(shellWord);
      return `  ${words.join(' ')}  # ${label}${i === 0 ? ' (taken)' : ''}`;
    }),
  ];
}

export function sampleLines(samples: readonly Sample[], { levels, unit }: Scale): string[] {
  const counts = levels.map(() => 0);
  for (const { level } of samples) counts[level]++;
  const subjects = new Set(samples.flatMap(({ subject }) => subject ?? [])).size;
  const kept = (['validation', 'test'] as const).flatMap((name) => {
    const { length } = samples.filter(({ split }) => split === name);
    return length > 0 ? `, ${grouped(length)} marked ${name}` : [];
  });
  const named =
    levels.length > MOST_LEVELS
      ? `${levels[0].label} to ${levels[levels.length - 1].label}`
      : levels.map(({ label }, level) => `${label} (${grouped(counts[level])})`).join(', ');
  return [
    `${counted(samples.length, 'labelled picture')}${subjects > 0 ? ` of ${counted(subjects, 'subject')}` : ''}${kept.join('')}.`,
    `${counted(levels.length, 'level')}${unit ? `, in ${unit}` : ''}: ${named}.`,
  ];
}

export function readingLines(result: ReadResult): string[] {
  const { samples, scale, unlabelled, notes, questions, tables } = result;
  return [
    ...sourceLines(result),
    ...(samples.length > 0 ? sampleLines(samples, scale) : []),
    ...(unlabelled.length > 0 ? [`Left out with no label: ${counted(unlabelled.length, 'picture')}.`] : []),
    ...notes,
    ...questions.flatMap((question) => questionLines(question, tables)),
  ];
}
