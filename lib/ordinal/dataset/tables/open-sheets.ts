/** From a file's bytes to the rows of cells that name the most pictures. */
import { RungError } from '../../math/errors';
import { tiedForBest, commonest } from '../../math/lists';
import { quote, some } from '../../text/typed';
import type { TableSettings } from '../types';
import { parseCvat } from './cvat';
import { parseDelimited, SEPARATORS } from './delimited';
import { decodeText } from './encoding';
import { parseJson } from './json';
import { fileMerits, type Lookup } from './layout';
import { checkExtent, type Sheet } from './sheet';

/** Enough text to guess the separator from. */
const TRIAL = 200_000;

function countOf(text: string, mark: string): number {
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
  throw new RungError('bad-input', `${file} has no sheet ${quote(name)}, only ${some(sheets[0]?.sheets ?? [])}.`);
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
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new RungError(
      'bad-input',
      `${file} is an old or a locked Excel file. Save it as xlsx or CSV, with no password.`,
    );
  }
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
