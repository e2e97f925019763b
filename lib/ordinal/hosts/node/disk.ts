/** On Linux a file's name is bytes, and old archives leave names that are not UTF-8. Those are read as Latin-1. */
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync } from 'node:fs';
import { sep } from 'node:path';

function listing(folder: string | Buffer): Buffer[] {
  return readdirSync(folder, { encoding: 'buffer' });
}

/** What to give the file system for a path that holds such names, from `namesIn` or from the command line. */
export function onDisk(path: string): string | Buffer {
  if (!/[\x80-\xff\ufffd]/.test(path) || existsSync(path)) return path;
  return path.split(sep).reduce((above, name, depth) => {
    const folder = depth === 0 ? above : Buffer.concat([above, Buffer.from(sep)]);
    // Node has replaced the bytes of a typed name, so only the folder's listing knows them.
    const typed = name.includes('\ufffd') && existsSync(depth === 0 ? '.' : folder);
    const listed = typed ? listing(depth === 0 ? '.' : folder).filter((bytes) => bytes.toString() === name) : [];
    const spellings = [Buffer.from(name), listed.length === 1 ? listed[0] : Buffer.from(name, 'latin1')];
    const paths = spellings.map((bytes) => Buffer.concat([folder, bytes]));
    return paths.find((each) => existsSync(each)) ?? paths[0];
  }, Buffer.alloc(0));
}

/** The names in a folder, sorted. */
export function namesIn(folder: string): string[] {
  return listing(onDisk(folder))
    .map((bytes) => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1'))
    .sort();
}
