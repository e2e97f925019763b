/** Pictures, label tables and zips, in any mix, to samples on a scale. */
import { refuse } from '../math/errors';
import { groupBy } from '../math/lists';
import { checkSampleCount, type Found, type Listing } from './listing';
import type { Input } from './open-files';
import { innerPath, isLitter, partsOf, PICTURE_ENDING, type Location } from './paths/path';
import type { ReadOptions, ReadResult } from './types';
import type * as InProcess from './reader';

export type Reader = Pick<typeof InProcess, 'openFiles' | 'labelPictures'>;

export function loadReader(): Promise<typeof InProcess> {
  return import('./reader');
}

/** Handing a worker more files at once than this would hold up the page. */
const BATCH = 200;

/** A correction reads the same files again with other settings, and should not wait for them to be unpacked again. */
const opened = new WeakMap<File, { found: Found[]; zipEncoding?: string }>();

function pathOf(file: File): string {
  return partsOf((file as { webkitRelativePath?: string }).webkitRelativePath || file.name || 'unnamed').join('/');
}

async function openAll(
  files: File[],
  reader: Reader,
  { signal, onProgress, zipEncoding }: ReadOptions,
): Promise<Found[]> {
  const known = (file: File): Found[] | undefined =>
    opened.get(file)?.zipEncoding === zipEncoding ? opened.get(file)?.found : undefined;
  const fresh = files.filter((file) => !known(file));
  const contents = new Map(files.map((file) => [file, known(file) ?? []]));
  let done = 0;
  let total = fresh.length;
  let pictures = 0;
  for (let start = 0; start < fresh.length; start += BATCH) {
    const batch = fresh.slice(start, start + BATCH);
    const inputs = batch.map((file): Input => ({ path: pathOf(file), blob: file, zipEncoding }));
    await reader.openFiles(
      inputs,
      (results, more) => {
        for (const { input, found } of results) {
          const own = found.zip === '' && 'blob' in found ? { ...found, blob: batch[input] } : found;
          contents.get(batch[input])?.push(own);
          if (found.kind === 'picture') checkSampleCount(++pictures);
        }
        [done, total] = [done + results.length, total + more];
        if (!signal?.aborted) onProgress?.({ done, total });
      },
      signal,
    );
    for (const file of batch) {
      const found = contents.get(file) ?? [];
      // A file that could not be read at all may be back next time, as on a network drive.
      if (found.some(({ kind }) => kind !== 'problem')) opened.set(file, { found, zipEncoding });
    }
  }
  return [...contents.values()].flat();
}

/** A picture is named by its path inside its zip, unless another has that name too. */
function namesOf(pictures: readonly Location[]): string[] {
  const namesakes = groupBy(pictures, innerPath);
  return pictures.map((picture) =>
    namesakes.get(innerPath(picture))?.length === 1 ? innerPath(picture) : picture.path,
  );
}

/** The files without litter. Too many pictures are refused at once, though a folder may hold far more. */
async function wantedFiles(files: Iterable<File> | AsyncIterable<File>, signal?: AbortSignal): Promise<File[]> {
  const wanted = new Set<File>();
  let pictures = 0;
  for await (const file of files) {
    signal?.throwIfAborted();
    if (wanted.has(file) || isLitter(pathOf(file))) continue;
    wanted.add(file);
    if (PICTURE_ENDING.test(file.name)) checkSampleCount(++pictures);
  }
  return [...wanted];
}

function checkZipEncoding(encoding: string | undefined): void {
  try {
    if (encoding !== 'cp437') new TextDecoder(encoding);
  } catch {
    refuse(`The names in a zip cannot be read as "${encoding}", which is no known encoding.`);
  }
}

export async function readSamples(
  files: Iterable<File> | AsyncIterable<File>,
  options: ReadOptions = {},
  given?: Reader,
): Promise<ReadResult> {
  const { signal, onProgress, ...settings } = options;
  signal?.throwIfAborted();
  checkZipEncoding(settings.zipEncoding);
  const wanted = await wantedFiles(files, signal);
  const reader = given ?? (await loadReader());
  const found = await openAll(wanted, reader, options);

  const pictures = found.flatMap((item) => (item.kind === 'picture' ? [item] : []));
  const failures = found.flatMap((item) =>
    item.kind === 'problem' ? [{ file: item.path, message: item.message }] : [],
  );
  checkSampleCount(pictures.length);
  const listing: Listing = {
    pictures: pictures.map(({ path, zip, rating, frame }) => ({ path, zip, rating, frame })),
    sidecars: found.filter(({ kind }) => kind === 'sidecar'),
    guessedName: found.find(({ guessedName }) => guessedName)?.guessedName,
    tables: found.flatMap((item) => (item.kind === 'table' ? [item] : [])),
    asides: found.flatMap((item) => (item.kind === 'problem' && item.blob ? { ...item, blob: item.blob } : [])),
    refused: failures.map(({ file }) => file),
  };
  const { used, ...labelling } = await reader.labelPictures(listing, settings);
  signal?.throwIfAborted();

  const named = namesOf(pictures).map((name, i) => ({ name, image: pictures[i].blob }));
  return {
    ...labelling,
    samples: labelling.samples.map(({ picture, ...sample }) => ({ ...named[picture], ...sample })),
    unlabelled: labelling.unlabelled.map(({ picture, ...rest }) => ({ ...named[picture], ...rest })),
    background: labelling.background.map(({ picture, ...rest }) => ({ ...named[picture], ...rest })),
    paths: new Map(named.flatMap(({ name }, i) => (name === pictures[i].path ? [] : [[name, pictures[i].path]]))),
    problems: [...failures.filter(({ file }) => !used.has(file)), ...labelling.problems],
  };
}
