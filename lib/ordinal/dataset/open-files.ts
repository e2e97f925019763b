/** Unpacks zips, and sorts files into pictures, tables, sidecars and problems. */
import pLimit from 'p-limit';
import { unpackingAllowance, type Allowance, type ZipEntry } from '../files/zip/entry';
import { listZip } from '../files/zip/read';
import { pictureFormat, readPictureHeader } from '../images/headers/header';
import { readMetadata } from '../images/metadata';
import { ratingInXmp } from '../images/xmp';
import { messageOf, refuse, RungError } from '../math/errors';
import { LIMITS, megabytes } from '../math/limits';
import { checkSampleCount, type Found, type GuessedName } from './listing';
import { isLitter, partsOf, PICTURE_ENDING, type Location } from './paths/path';

export interface Input {
  path: string;
  blob: Blob;
  zipEncoding?: string;
}

/** Some of what the input at `input` holds, in order. `more` files have turned up inside it since the last report. */
export type OnFound = (found: { input: number; found: Found }[], more: number) => void | Promise<void>;

export const TABLE_ENDING = /\.(csv|tsv|tab|txt|xls[xm]?|jsonl?|ndjson|xml)$/i;
export const SIDECAR_ENDING = /\.xmp$/i;
export const ZIP_ENDING = /\.(zip|tm)$/i;
/** What comes with YOLO's label files, and is no table. */
const ASIDE_ENDING = /\.(ya?ml|names|labels|data)$/i;
export const DEEPEST_ZIP = 3;
const BATCH = 200;
const AT_ONCE = 4;
/** A JPEG has its metadata near its start. Other formats may have it anywhere. */
const JPEG_METADATA = 256_000;

function checkSize(path: string, size: number): void {
  if (ZIP_ENDING.test(path)) return;
  const [limit, kind] = TABLE_ENDING.test(path) ? [LIMITS.tableBytes, 'label table'] : [LIMITS.pictureBytes, 'picture'];
  if (size <= limit) return;
  throw new RungError('limit', `${path} is ${megabytes(size)}, and the limit for a ${kind} is ${megabytes(limit)}.`);
}

function asProblem(location: Location, error: unknown): Found {
  const message = error instanceof RungError ? error.message : `${location.path} cannot be read (${messageOf(error)}).`;
  return { ...location, kind: 'problem', message };
}

async function asPicture(location: Location, blob: Blob): Promise<Found> {
  const { format, width, height } = await readPictureHeader(blob, location.path);
  const { rating, orientation } = await readMetadata(format === 'jpeg' ? blob.slice(0, JPEG_METADATA) : blob);
  return { ...location, kind: 'picture', blob, rating, frame: { width, height, orientation } };
}

async function asSidecar(location: Location, blob: Blob): Promise<Found> {
  checkSize(location.path, blob.size);
  return { ...location, kind: 'sidecar', rating: ratingInXmp(await blob.text(), location.path) };
}

/** By content first, since endings are often wrong. */
async function identify(location: Location, blob: Blob): Promise<Found | { kind: 'zip'; blob: Blob }> {
  const { path } = location;
  if (ASIDE_ENDING.test(path) || (blob.size === 0 && /\.txt$/i.test(path)))
    return asPicture(location, blob).catch((error: unknown) => ({ ...asProblem(location, error), blob }));
  if (PICTURE_ENDING.test(path) || blob.size === 0) return asPicture(location, blob);
  if (SIDECAR_ENDING.test(path)) return asSidecar(location, blob);
  const start = new Uint8Array(await blob.slice(0, 64).arrayBuffer());
  if (!pictureFormat(start)) {
    const zipped = start[0] === 0x50 && start[1] === 0x4b;
    if (ZIP_ENDING.test(path) || (zipped && !/\.\w+$/.test(path))) return { kind: 'zip', blob };
    if (/\.(ods|numbers|parquet|mat)$/i.test(path))
      refuse(`${path} is a kind of table that cannot be read here. Save it as CSV or xlsx.`);
    if (/\.(rar|7z|tar|t?gz)$/i.test(path))
      refuse(`${path} is a kind of archive that cannot be read here. Unpack it, or make a zip.`);
    if (TABLE_ENDING.test(path) || /^text\/(csv|tab)/.test(blob.type)) {
      checkSize(path, blob.size);
      return { ...location, kind: 'table', blob };
    }
  }
  return asPicture(location, blob);
}

interface Task extends Location {
  input: number;
  open: () => Promise<Blob>;
  zipEncoding?: string;
  guessedName?: GuessedName;
  /** Shared by a zip and all the zips inside it. */
  allowance?: Allowance;
}

/** A zip that cannot be listed is one problem among the files. Too many pictures reject the whole call. */
async function tasksIn(zip: Task, blob: Blob, depth: number): Promise<Task[] | Found> {
  const allowance = zip.allowance ?? unpackingAllowance(blob.size);
  let pictures = 0;
  const list = async (): Promise<ZipEntry[]> => {
    if (depth === DEEPEST_ZIP)
      throw new RungError('limit', `${zip.path} is inside ${depth} other zips, the limit. Unpack it.`);
    return listZip(blob, zip.path, {
      allowance,
      encoding: zip.zipEncoding,
      async check(count, names) {
        if (count > LIMITS.samples)
          pictures = (await names()).filter((name) => PICTURE_ENDING.test(name) && !isLitter(name)).length;
        checkSampleCount(pictures);
      },
    });
  };
  const entries = await list().catch((error: unknown) => asProblem({ path: zip.path, zip: zip.zip }, error));
  checkSampleCount(pictures, `${zip.path} holds`);
  if (!Array.isArray(entries)) return entries;
  return entries
    .filter(({ name }) => !isLitter(name))
    .map((entry) => {
      const path = [zip.path, ...partsOf(entry.name)].join('/');
      const open = async (): Promise<Blob> => {
        checkSize(path, entry.size);
        return entry.blob(Infinity);
      };
      const guessedName = entry.guessedFrom && { zip: zip.path, name: entry.name, bytes: entry.guessedFrom };
      return { path, zip: zip.path, input: zip.input, zipEncoding: zip.zipEncoding, guessedName, open, allowance };
    });
}

export async function openFiles(inputs: readonly Input[], report: OnFound, signal?: AbortSignal): Promise<void> {
  const limit = pLimit(AT_ONCE);
  const attempt = async ({ path, zip, open }: Task): ReturnType<typeof identify> => {
    try {
      signal?.throwIfAborted();
      return await identify({ path, zip }, await open());
    } catch (error) {
      return asProblem({ path, zip }, error);
    }
  };

  const run = async (tasks: readonly Task[], depth: number): Promise<void> => {
    for (let start = 0; start < tasks.length; start += BATCH) {
      const batch = tasks.slice(start, start + BATCH);
      const results = await limit.map(batch, attempt);
      signal?.throwIfAborted();
      await report(
        results.flatMap((found, i) =>
          found.kind === 'zip'
            ? []
            : [{ input: batch[i].input, found: { ...found, guessedName: batch[i].guessedName } }],
        ),
        0,
      );
      for (const [i, result] of results.entries())
        if (result.kind === 'zip') await runZip(batch[i], result.blob, depth);
    }
  };

  const runZip = async (zip: Task, blob: Blob, depth: number): Promise<void> => {
    const tasks = await tasksIn(zip, blob, depth);
    if (!Array.isArray(tasks)) return report([{ input: zip.input, found: tasks }], 0);
    await report([], tasks.length - 1);
    return run(tasks, depth + 1);
  };

  await run(
    inputs.map(({ path, blob, zipEncoding }, input) => ({ path, zip: '', input, zipEncoding, open: async () => blob })),
    0,
  );
}
