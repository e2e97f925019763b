import { zipSync } from 'fflate';
import { listZip } from '../../files/zip/read';
import { messageOf, refuse, RungError } from '../../math/errors';
import { LIMITS, megabytes } from '../../math/limits';
import { checkExtent, type Sheet } from './sheet';
import readWorkbook from 'read-excel-file/universal';

/** The workbook reader fills the whole rectangle out to a sheet's farthest cell. */
function checkSheet(xml: string, file: string): void {
  let rows = 1;
  let columns = 1;
  for (const [, letters, digits] of xml.matchAll(/\sr\s?=\s?["']([^"'\d]{0,20})([^"']{0,30})/g)) {
    rows = Math.max(rows, Number(digits) || 0);
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => 26 * column + (letter.charCodeAt(0) & 31), 0),
    );
  }
  checkExtent(rows, rows * columns, file);
}

/** The workbook's XML in a zip without compression, so that its reader never unpacks anything unchecked. */
async function checkedCopy(blob: Blob, file: string): Promise<Uint8Array> {
  const entries = (await listZip(blob, file)).filter(({ name }) => /\.(xml|rels)$/.test(name));
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size > LIMITS.tableBytes) {
    const limit = megabytes(LIMITS.tableBytes);
    throw new RungError(
      'limit',
      `${file} unpacks to ${megabytes(size)}, and the limit for a label table is ${limit}. Save it as CSV.`,
    );
  }
  const parts: [string, Uint8Array][] = [];
  for (const entry of entries) {
    const bytes = await entry.bytes();
    const xml = new TextDecoder().decode(bytes);
    if (xml.includes('sheetData')) checkSheet(xml, file);
    parts.push([entry.name, bytes]);
  }
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

function cellOf(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString().slice(0, 10);
  return value === null || value === undefined ? '' : String(value);
}

export async function parseXlsx(blob: Blob, file: string): Promise<Sheet[]> {
  const copy = await checkedCopy(blob, file);
  try {
    const workbook = await readWorkbook(new Blob([copy as Uint8Array<ArrayBuffer>]));
    const sheets = workbook.map(({ sheet }) => sheet);
    return workbook.map(({ sheet, data }) => ({
      format: 'xlsx',
      sheet,
      sheets,
      rows: data.map((row) => row.map(cellOf)),
      faults: [],
    }));
  } catch (error) {
    refuse(`${file} is a damaged workbook (${messageOf(error)}). Save it again, or as CSV.`);
  }
}
