/** Puts a copy of a picture into a folder, and never in place of another file. */
import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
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

/** False if the name is taken. The file system decides that, so shards that run at once cannot collide. */
function writeNew(path: string, bytes: Uint8Array): boolean {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
  try {
    writeFileSync(descriptor, bytes);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return true;
}

function isFromEarlierRun(path: string, bytes: Uint8Array): boolean {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found?.isFile() || found.size !== bytes.length) return false;
  return found.ctimeMs < performance.timeOrigin && readFileSync(path).equals(bytes);
}

/**
 * A name that is taken gets a mark from `key`, the picture's own path, so that any number of namesakes find a name at
 * once. A copy that an earlier run has made is not made again.
 */
export function writeCopy(wanted: string, key: string, { picture, sidecar, times }: Contents): void {
  const markOf = (turn: number): string => createHash('sha256').update(`${turn} ${key}`).digest('hex').slice(0, 6);
  onFile('write', wanted, () => {
    mkdirSync(dirname(wanted), { recursive: true });
    for (let turn = 0; ; turn++) {
      const path = turn === 0 ? wanted : join(dirname(wanted), withMark(basename(wanted), markOf(turn)));
      if (!isFromEarlierRun(path, picture)) {
        // Another picture's sidecar must not become this one's.
        if (existsSync(`${path}.xmp`) || !writeNew(path, picture)) continue;
        if (times) utimesSync(path, times.atime, times.mtime);
      }
      if (sidecar) writeNew(`${path}.xmp`, sidecar);
      return;
    }
  });
}
