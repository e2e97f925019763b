/** How the labels were read, and what that leaves open. */
import type { ParsedTable, Question, ReadResult, Sample, Scale } from '../../lib/ordinal';
import { counted, grouped, labelSpread } from '../../lib/ordinal/wording';
import { wordsFor } from './flags';

const BAR_WIDTH = 30;

/** Safe to paste into a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_+,./:=@%-]+$/u.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function tableLine(table: ParsedTable): string {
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

function questionLines({ message, choices }: Question, tables: readonly ParsedTable[]): string[] {
  return [
    `Question: ${message}`,
    ...choices.map(({ label, settings }, i) => {
      const words = wordsFor(settings, tables).map(shellWord);
      return `  ${words.join(' ')}  # ${label}${i === 0 ? ' (taken)' : ''}`;
    }),
  ];
}

function spreadLines(samples: readonly Sample[], scale: Scale): string[] {
  const bars = labelSpread(scale, samples);
  const most = Math.max(...bars.map(({ count }) => count));
  const width = Math.max(...bars.map(({ label }) => label.length));
  return bars.map(({ label, count }) => {
    const bar = '#'.repeat(Math.ceil((BAR_WIDTH * count) / (most || 1)));
    return `  ${label.padEnd(width)}  ${grouped(count).padStart(grouped(most).length)}  ${bar}`.trimEnd();
  });
}

export function sampleLines(samples: readonly Sample[], scale: Scale): string[] {
  const { levels, unit } = scale;
  const subjects = new Set(samples.flatMap(({ subject }) => subject ?? [])).size;
  const kept = (['validation', 'test'] as const).flatMap((name) => {
    const { length } = samples.filter(({ split }) => split === name);
    return length > 0 ? `, ${grouped(length)} marked ${name}` : [];
  });
  const pictures = new Set(samples.map(({ name }) => name)).size;
  const all = samples.some(({ region }) => region)
    ? `${counted(samples.length, 'box', 'boxes')} in ${counted(pictures, 'picture')}`
    : counted(samples.length, 'labelled picture');
  return [
    `${all}${subjects > 0 ? ` of ${counted(subjects, 'subject')}` : ''}${kept.join('')}.`,
    `${counted(levels.length, 'level')}${unit ? `, in ${unit}` : ''}:`,
    ...spreadLines(samples, scale),
  ];
}

export function readingLines(result: ReadResult): string[] {
  const { samples, scale, unlabelled, background, source, notes, questions, tables } = result;
  return [
    source,
    ...tables.map(tableLine),
    ...(samples.length > 0 ? sampleLines(samples, scale) : []),
    ...(background.length > 0 ? [`Background, with no object: ${counted(background.length, 'picture')}.`] : []),
    ...(unlabelled.length > 0 ? [`Left out with no label: ${counted(unlabelled.length, 'picture')}.`] : []),
    ...notes,
    ...questions.flatMap((question) => questionLines(question, tables)),
  ];
}
