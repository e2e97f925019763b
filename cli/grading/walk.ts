/** The pictures in folders and zips, one at a time and always in the same order. */
import { statSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { RungError, type NamedPicture } from '../../lib/ordinal';
import { isLitter, partsOf } from '../../lib/ordinal/basics';
import {
  DEEPEST_ZIP,
  SIDECAR_ENDING,
  TABLE_ENDING,
  unpackingAllowance,
  ZIP_ENDING,
  zipEntries,
  type Allowance,
} from '../../lib/ordinal/formats';
import { namesIn, onDisk, openFile } from '../../lib/ordinal/node';
import { causeOf } from '../errors';
import { isSameFile } from '../inputs';
import { createHash } from 'node:crypto';
import { InvalidArgumentError } from 'commander';

export interface Found extends NamedPicture {
  /** Its path from the folder that was named, or that holds it: the same wherever that is mounted, however it is typed. */
  key: string;
  /** It changes when the file does. */
  version: string;
  /** The path of its file, or of the zip that holds it. */
  path: string;
}

type Place = Omit<Found, 'image'>;

/** A run may be told to write into the folder that it reads. */
const OUR_ENDING = /\.(rung|rungproj|workspace|partial|journal)$/i;

function isPassedOver(name: string): boolean {
  return isLitter(name) || [SIDECAR_ENDING, OUR_ENDING].some((ending) => ending.test(name));
}

/** What cannot be opened takes its turn like a picture, and so gets a row with the cause. */
function refused(place: Place, error: unknown): Found {
  const refusal =
    error instanceof RungError ? error : new RungError('bad-input', `${place.name} cannot be read: ${causeOf(error)}.`);
  return { ...place, image: () => Promise.reject(refusal) };
}

/** `prefix` comes before the names of its entries. */
async function* inZip(
  zip: Blob,
  place: Place,
  prefix: string,
  depth: number,
  shared?: Allowance,
): AsyncGenerator<Found> {
  const allowance = shared ?? unpackingAllowance(zip.size);
  for await (const entry of zipEntries(zip, place.name, { allowance })) {
    if (isPassedOver(entry.name)) continue;
    const inner = partsOf(entry.name).join('/');
    const own = { ...place, name: prefix + inner, key: `${place.key}/${inner}` };
    if (!ZIP_ENDING.test(inner)) {
      yield { ...own, image: () => entry.bytes() };
      continue;
    }
    try {
      if (depth === DEEPEST_ZIP) {
        throw new RungError('limit', `${own.name} is inside ${depth} other zips, the limit. Unpack it.`);
      }
      yield* inZip(await entry.blob(Infinity), own, `${own.name}/`, depth + 1, allowance);
    } catch (error) {
      yield refused(own, error);
    }
  }
}

/** `above` holds the folders that lead here, since a link may lead back to one of them. */
async function* inPath(path: string, key: string, above: readonly Stats[], prefix = `${path}/`): AsyncGenerator<Found> {
  const place = { name: path, path, key, version: '' };
  try {
    const file = statSync(onDisk(path));
    if (file.isDirectory()) {
      if (above.some((folder) => isSameFile(file, folder))) return;
      for (const name of namesIn(path)) {
        if (!isPassedOver(name)) yield* inPath(join(path, name), `${key}/${name}`, [...above, file]);
      }
      return;
    }
    if (!file.isFile()) throw new RungError('bad-input', `${path} is a pipe or a device, and not a file.`);
    place.version = `${file.size} ${file.mtimeMs}`;
    if (ZIP_ENDING.test(path)) yield* inZip(await openFile(path), place, prefix, 1);
    // As a path, since a name such as `data:1.jpg` could pass for an address.
    else yield { ...place, image: resolve(path) };
  } catch (error) {
    yield refused(place, error);
  }
}

/**
 * Folders are sorted by name, and zips keep their own order. A zip that comes alone is left out of the names. The
 * folders `passedOver` are not entered.
 */
export async function* walkAll(paths: readonly string[], passedOver: readonly Stats[] = []): AsyncGenerator<Found> {
  for (const path of paths) {
    const whole = resolve(path);
    const isFolder = statSync(onDisk(path), { throwIfNoEntry: false })?.isDirectory();
    const key = isFolder ? basename(whole) : `${basename(dirname(whole))}/${basename(whole)}`;
    yield* inPath(path, key, passedOver, paths.length === 1 ? '' : undefined);
  }
}

export function isTable({ name }: Found): boolean {
  return TABLE_ENDING.test(name);
}

export async function* walk(...given: Parameters<typeof walkAll>): AsyncGenerator<Found> {
  for await (const found of walkAll(...given)) if (!isTable(found)) yield found;
}

/** A zip that was named but cannot be opened fails the run before it starts, as a missing file does. */
export async function checkZips(paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    if (ZIP_ENDING.test(path) && statSync(onDisk(path)).isFile()) await zipEntries(await openFile(path), path).next();
  }
}

/** A share of the pictures that depends on nothing but each one's path. */
export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export function shardOf(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give i/n, with i from 1 to n, such as 2/8.');
}

/** A Mac and Linux may spell an accent in the same name differently. */
export function isInShard(key: string, { index, count }: Shard): boolean {
  return createHash('sha256').update(key.normalize()).digest().readUIntBE(0, 6) % count === index - 1;
}
