/** Puts a copy of a picture into a folder: whole or not at all, and never in place of another file. */
import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withMark } from '../../lib/studio/node';
import { onFile } from '../errors';

interface Contents {
  picture: Uint8Array;
  sidecar?: Uint8Array;
  times?: { atime: Date; mtime: Date };
}

function markOf(key: string, turn: number): string {
  return createHash('sha256').update(`${turn} ${key}`).digest('hex').slice(0, 6);
}

/** A name that is taken gets a mark from `key`, the picture's own path, so that any number of namesakes find a name at once. */
export function nameAtTurn(name: string, key: string, turn: number): string {
  return turn === 0 ? name : withMark(name, markOf(key, turn));
}

/** False if the name is taken. With a link the file system decides that, so shards that run at once cannot collide. */
function giveName(temporary: string, path: string): boolean {
  try {
    linkSync(temporary, path);
  } catch {
    if (lstatSync(path, { throwIfNoEntry: false })) return false;
    // The file systems of memory cards have no links.
    renameSync(temporary, path);
  }
  return true;
}

/** The temporary file has the same name in every run, so the run that goes on after a kill clears it away. */
function writeNew(path: string, key: string, bytes: Uint8Array, times?: Contents['times']): boolean {
  const temporary = temporaryOf(path, key);
  try {
    writeFileSync(temporary, bytes, { flag: 'wx' });
    if (times) utimesSync(temporary, times.atime, times.mtime);
    return giveName(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function temporaryOf(path: string, key: string): string {
  return join(dirname(path), `.${createHash('sha256').update(key).digest('hex').slice(0, 16)}.partial`);
}

export function isFromEarlierRun(path: string): boolean {
  const found = lstatSync(path, { throwIfNoEntry: false });
  return found !== undefined && found.isFile() && found.ctimeMs < performance.timeOrigin;
}

/** A copy that an earlier run has made is not made again. */
export function writeCopy(wanted: string, key: string, { picture, sidecar, times }: Contents): void {
  onFile('write', wanted, () => {
    mkdirSync(dirname(wanted), { recursive: true });
    for (let turn = 0; ; turn++) {
      const path = join(dirname(wanted), nameAtTurn(basename(wanted), key, turn));
      const isThere = isFromEarlierRun(path) && readFileSync(path).equals(picture);
      // Not sooner: the file may be a second name of the copy, and removing that changes the copy's time.
      rmSync(temporaryOf(path, key), { force: true });
      // Another picture's sidecar must not become this one's.
      if (!isThere && (existsSync(`${path}.xmp`) || !writeNew(path, key, picture, times))) continue;
      if (sidecar) writeNew(`${path}.xmp`, key, sidecar);
      return;
    }
  });
}
