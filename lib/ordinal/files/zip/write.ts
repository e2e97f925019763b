/** Writes small zips whole: models, backbones and exports. */
import { BlobReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';

/**
 * Weights and pictures hardly shrink, and a stored entry can be read back as a slice of the file. With a fixed date,
 * the same contents give the same bytes. Java refuses a stored entry whose sizes come after its data.
 */
export const UNPACKED = {
  useWebWorkers: false,
  level: 0,
  dataDescriptor: false,
  lastModDate: new Date(2020, 0, 1),
  extendedTimestamp: false,
};

export type Entries = Readonly<Record<string, string | Uint8Array<ArrayBuffer>>>;

/**
 * Finishes a zip that was written to a `Uint8ArrayWriter`. zip.js's own blob comes from a stream, and Firefox empties
 * such a blob when the worker that made it ends.
 */
export async function closeAsBlob(zip: ZipWriter<Uint8Array>, type: string): Promise<Blob> {
  return new Blob([(await zip.close()) as Uint8Array<ArrayBuffer>], { type });
}

export async function writeArchive(entries: Entries, type = 'application/octet-stream'): Promise<Blob> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), UNPACKED);
  for (const [name, contents] of Object.entries(entries)) await zip.add(name, new BlobReader(new Blob([contents])));
  return closeAsBlob(zip, type);
}
