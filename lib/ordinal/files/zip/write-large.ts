/** Writes zips of any size: deliveries and backups. */
import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { UNPACKED } from './write';

export interface LargeEntry {
  folder?: string;
  name: string;
  file: Blob;
  modified?: Date;
}

/** An entry's header has a fixed part, which ends with the lengths of its name and of its extra field. */
const HEADER = { fixed: 30, nameLength: 26, extraLength: 28 };
/** Each blob costs the browser tens of kilobytes, so every so many parts are joined into one. */
const JOINED_PARTS = 300;

/**
 * The zip holds only its headers, and refers to the files for their bytes, so the browser reads each from its disk as
 * it saves. Pictures hardly shrink, and are not compressed.
 */
export async function zipOf(
  entries: AsyncIterable<LargeEntry> | Iterable<LargeEntry>,
  signal?: AbortSignal,
): Promise<Blob> {
  const joined: Blob[] = [];
  const parts: (Blob | Uint8Array<ArrayBuffer>)[] = [];
  let kept: Uint8Array<ArrayBuffer>[] = [];
  /** The bytes of the entry that is being written, from its start: how many have come, and where its data lies. */
  let entry: { file: Blob; at: number; start?: number } | undefined;

  function write(chunk: Uint8Array<ArrayBuffer>): void {
    if (!entry) return void parts.push(chunk.slice());
    const view = new DataView(chunk.buffer, chunk.byteOffset);
    entry.start ??= HEADER.fixed + view.getUint16(HEADER.nameLength, true) + view.getUint16(HEADER.extraLength, true);
    const [from, to] = [entry.start, entry.start + entry.file.size].map((place) =>
      Math.max(0, place - (entry?.at ?? 0)),
    );
    if (from > 0) parts.push(chunk.slice(0, from));
    if (to < chunk.length) kept.push(chunk.slice(to));
    entry.at += chunk.length;
  }

  const zip = new ZipWriter(new WritableStream({ write }), { ...UNPACKED, extendedTimestamp: true, signal });
  for await (const { folder, name, file, modified } of entries) {
    signal?.throwIfAborted();
    entry = { file, at: 0 };
    const reader = new Uint8ArrayReader(new Uint8Array(await file.arrayBuffer()));
    await zip.add(folder === undefined ? name : `${folder}/${name}`, reader, { lastModDate: modified ?? new Date() });
    parts.push(file, ...kept);
    [entry, kept] = [undefined, []];
    if (parts.length >= JOINED_PARTS) joined.push(new Blob(parts.splice(0)));
  }
  await zip.close();
  return new Blob([...joined, ...parts], { type: 'application/zip' });
}
