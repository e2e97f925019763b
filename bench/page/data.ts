/** The data sets as they lie in the data's folder: zips of pictures with a `labels.csv`. */
import { BlobReader, BlobWriter, TextWriter, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import Papa from 'papaparse';

/** Some rows of a set's `train.zip`, and how many of its `val.zip` judge the model. */
export interface Draw {
  readonly set: string;
  readonly from: number;
  readonly rows: number;
  readonly judged: number;
}

export interface Row {
  readonly columns: Readonly<Record<string, string>>;
  readonly image: Blob;
}

export async function fetchZip(path: string): Promise<File> {
  const response = await fetch(`/data/${path}`);
  if (!response.ok) throw new Error(`The data's folder holds no ${path}.`);
  return new File([await response.blob()], path.split('/')[1]);
}

export async function readRows(path: string, limit = Infinity): Promise<Row[]> {
  const zip = new ZipReader(new BlobReader(await fetchZip(path)), { useWebWorkers: false });
  const entries = new Map((await zip.getEntries()).map((entry) => [entry.filename, entry as FileEntry]));
  const entry = (name: string): FileEntry => entries.get(name) as FileEntry;
  const table = await entry('labels.csv').getData(new TextWriter());
  const rows: Row[] = [];
  for (const columns of Papa.parse<Row['columns']>(table, { header: true, skipEmptyLines: true }).data.slice(
    0,
    limit,
  )) {
    rows.push({ columns, image: await entry(columns.file).getData(new BlobWriter()) });
  }
  return rows;
}

/** The rows as a folder would hold them: a file for each picture, and their table. */
export function asFiles(rows: readonly Row[]): File[] {
  const table = new File([Papa.unparse(rows.map(({ columns }) => columns))], 'labels.csv');
  return [table, ...rows.map(({ columns, image }) => new File([image], columns.file))];
}

export async function toCanvas(image: Blob): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(image);
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas;
}
