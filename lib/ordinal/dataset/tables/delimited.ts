import Papa from 'papaparse';
import { restore } from '../../files/formulas';
import type { Sheet } from './sheet';

/** Where two fit equally well the earlier wins: a comma is often inside a cell, a tab hardly ever. */
export const SEPARATORS = ['\t', ';', '|', ',', ' '];

/** Lists like `train/my photo.jpg 3`. A file name may hold spaces if it comes first. */
function splitAtSpaces(line: string): string[] {
  const name = /^[^"]{1,500}?\.(?:jpe?g|png|webp|avif|gif|bmp|tiff?|hei[cf])(?=\s+\S)/i.exec(line)?.[0];
  const rest = line.slice(name?.length ?? 0).match(/"[^"]{0,500}"|\S+/g) ?? [];
  return [...(name ? [name] : []), ...rest.map((cell) => cell.replace(/^"(.*)"$/, '$1'))];
}

export function parseDelimited(text: string, separator: string): Pick<Sheet, 'rows' | 'faults'> {
  const lines = text.replace(/\r{1,2}\n|\r/g, '\n').replace(/\cZ\n?$/, '');
  if (separator === ' ') return { rows: lines.split('\n').map(splitAtSpaces), faults: [] };
  // A space between the separator and an opening quote would make the quote part of the cell.
  const source = lines.replaceAll(`${separator} "`, `${separator}"`);
  const { data, errors } = Papa.parse<string[]>(source, { delimiter: separator, newline: '\n', transform: restore });
  const broken = errors.find(({ type }) => type === 'Quotes');
  const fault = `has a stray quotation mark in row ${(broken?.row ?? 0) + 1}, which may hide later rows. Remove it.`;
  return { rows: data, faults: broken ? [fault] : [] };
}
