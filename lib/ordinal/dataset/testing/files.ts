/** Files as a file input would give them. */
import { encode } from 'fast-png';
import { strToU8, zipSync } from 'fflate';
import { readSamples } from '../read-samples';
import type { ReadOptions, ReadResult } from '../types';

type Content = string | Uint8Array;

export const PICTURE = encode({ width: 1, height: 1, data: Uint8Array.of(7), channels: 1 });

export function file(path: string, content: Content = PICTURE) {
  const made = new File([content as BlobPart], path.split('/').at(-1) ?? '');
  return Object.defineProperty(made, 'webkitRelativePath', { value: path.includes('/') ? path : '' });
}

export function pictures(...paths: string[]) {
  return paths.map((path) => file(path));
}

export function zipped(entries: Record<string, Content>, level: 0 | 6 = 6) {
  const bytes = Object.entries(entries).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(bytes), { level });
}

/** A zip of pictures as an old Windows writes it. Each character of a name is one of its bytes. */
export function zipInCodePage(...names: string[]) {
  const standIn = (name: string) => name.replace(/[\x80-\xff]/g, '~');
  let bytes = Buffer.from(zipped(allPictures(...names.map(standIn)), 0)).toString('latin1');
  for (const name of names) bytes = bytes.replaceAll(standIn(name), name);
  return Buffer.from(bytes, 'latin1');
}

export function allPictures(...paths: string[]) {
  return Object.fromEntries(paths.map((path) => [path, PICTURE]));
}

type Cell = string | number | Date | null;

function sheetXml(rows: Cell[][]) {
  const cell = (value: Cell, address: string) => {
    if (value instanceof Date) return `<c r="${address}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
    if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
    return value === null ? '' : `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const lines = rows.map(
    (row, y) => `<row r="${y + 1}">${row.map((value, x) => cell(value, `${'ABCDEFGH'[x]}${y + 1}`)).join('')}</row>`,
  );
  return `<worksheet><sheetData>${lines.join('')}</sheetData></worksheet>`;
}

/** A sheet is its rows, or its XML. */
export function workbook(sheets: Record<string, Cell[][] | string>) {
  const names = Object.keys(sheets);
  const kinds = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const link = (id: string, kind: string) => `<Relationship Id="${id}" Type="${kinds}/${kind}" Target="${id}.xml"/>`;
  return zipped({
    'xl/workbook.xml': `<workbook xmlns:r="${kinds}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="sheet${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => link(`sheet${i}`, 'worksheet')).join('')}${link('styles', 'styles')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((sheet, i) => [
        `xl/sheet${i}.xml`,
        typeof sheet === 'string' ? sheet : sheetXml(sheet),
      ]),
    ),
  });
}

/** Each sample as `name=label`. */
export function labelled({ samples, scale }: ReadResult) {
  return samples.map(({ name, level }) => `${name}=${scale.levels[level].label}`);
}

export function messages({ problems }: ReadResult) {
  return problems.map(({ message }) => message);
}

/** A table beside the pictures a.jpg, b.jpg and c.jpg. */
export function readBeside(content: Content, options?: ReadOptions, name = 'labels.csv') {
  return readSamples([...pictures('a.jpg', 'b.jpg', 'c.jpg'), file(name, content)], options);
}
