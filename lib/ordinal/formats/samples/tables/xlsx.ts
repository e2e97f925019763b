import readWorkbook from 'read-excel-file/universal';
import { messageOf, RungError } from '../../../core/errors';
import type { Sheet } from './sheet';

function cellOf(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString().slice(0, 10);
  return value === null || value === undefined ? '' : String(value);
}

export async function parseXlsx(blob: Blob, file: string): Promise<Sheet[]> {
  try {
    const workbook = await readWorkbook(await blob.arrayBuffer());
    const sheets = workbook.map(({ sheet }) => sheet);
    return workbook.map(({ sheet, data }) => ({
      format: 'xlsx',
      sheet,
      sheets,
      rows: data.map((row) => row.map(cellOf)),
      faults: [],
    }));
  } catch (error) {
    if (error instanceof RungError) throw error;
    throw new RungError('bad-input', `${file} is a damaged workbook (${messageOf(error)}). Save it again, or as CSV.`);
  }
}
