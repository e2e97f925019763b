/** From a file's bytes to the rows of cells that name the most pictures. */
import { restore } from '../../files/formulas';
import { refuse } from '../../math/errors';
import { commonest, tiedForBest } from '../../math/lists';
import { quote, some } from '../../text/typed';
import type { TableSettings } from '../types';
import { parseCvat } from './cvat';
import { decodeText } from './encoding';
import { parseJson } from './json';
import { fileMerits, type Lookup } from './layout';
import { checkExtent, type Sheet } from './sheet';
import Papa from 'papaparse';

/** Enough text to guess the separator from. */
const TRIAL = 200_000;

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

export function countOf(text: string, mark: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

export function meritOf({ rows }: Pick<Sheet, 'rows'>, lookup: Lookup): number {
  return Math.max(0, ...fileMerits(rows, lookup));
}

async function openWorkbook(blob: Blob, file: string, lookup: Lookup, name?: string): Promise<Sheet[]> {
  const sheets = await (await import('./xlsx')).parseXlsx(blob, file);
  if (name === undefined) {
    const useful = sheets.map((sheet) => ({ sheet, merit: meritOf(sheet, lookup) })).filter(({ merit }) => merit > 0);
    return useful.length > 0 ? useful.sort((a, b) => b.merit - a.merit).map(({ sheet }) => sheet) : sheets.slice(0, 1);
  }
  const named = sheets.filter(({ sheet }) => sheet === name);
  if (named.length > 0) return named;
  refuse(`${file} has no sheet ${quote(name)}, only ${some(sheets[0]?.sheets ?? [])}.`);
}

function bestSeparator(text: string, lookup: Lookup): string {
  const start = text.slice(0, TRIAL);
  const present = SEPARATORS.filter((separator) => separator === ',' || start.includes(separator));
  const trials = present.map((separator) => ({ separator, ...parseDelimited(start, separator) }));
  const evenness = ({ rows }: Pick<Sheet, 'rows'>): number => {
    const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
    const usual = commonest(widths);
    return widths.filter((width) => width === usual).length;
  };
  const fitting = tiedForBest(trials, (trial) => meritOf(trial, lookup));
  // Spaces split nearly anything evenly, so they only win by naming more pictures.
  return tiedForBest(fitting, (trial) => (trial.separator === ' ' ? -1 : evenness(trial)))[0].separator;
}

/** The likeliest sheet first. Only a workbook can have more than one. */
export async function openSheets(blob: Blob, file: string, lookup: Lookup, settings: TableSettings): Promise<Sheet[]> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) return openWorkbook(blob, file, lookup, settings.sheet);
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf)
    refuse(`${file} is an old or a locked Excel file. Save it as xlsx or CSV, with no password.`);
  const { text, encoding, encodingIsGuess } = decodeText(bytes, file, settings.encoding);
  if (/\.xml$/i.test(file)) {
    checkExtent(countOf(text, '<'), 0, file);
    return [{ format: 'xml', encoding, encodingIsGuess, ...parseCvat(text, file) }];
  }
  const isJson = /\.(nd)?jsonl?$/i.test(file) || /^\s*(\{\s*"|\[\s*[[{])/.test(text);
  const separator = isJson ? undefined : (settings.separator ?? bestSeparator(text, lookup));
  checkExtent(Math.max(countOf(text, '\n'), countOf(text, '\r')), countOf(text, separator || ','), file);
  const parsed = separator === undefined ? parseJson(text, file) : parseDelimited(text, separator);
  return [{ format: isJson ? 'json' : 'text', encoding, encodingIsGuess, separator, ...parsed }];
}
