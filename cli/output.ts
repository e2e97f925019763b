/** Where results go. A file gets its name only when it is whole. */
import {
  accessSync,
  closeSync,
  constants,
  createWriteStream,
  fchmodSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type PathLike,
} from 'node:fs';
import { resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { onDisk } from '../lib/ordinal/node';
import { causeOf, ClosedPipe, onFile, UsageError } from './errors';
import { isAmong, isSameFile } from './inputs';

/** `path` is `name` with its links followed, so that a link is written through and not replaced. */
export interface FileOutput {
  kind: 'file';
  name: string;
  path: string;
}

/** Standard output, a pipe or a device. Nothing can be renamed over it, or taken back from it. */
export interface StreamOutput {
  kind: 'stream';
  name: string;
  stream: Writable;
}

export type Output = FileOutput | StreamOutput;

/** These lead to whatever the shell has opened, which may well be a plain file. */
const STANDARD_OUTPUT = /^\/(dev\/stdout|(dev|proc\/self)\/fd\/1)$/;
const DESCRIPTOR = /^\/(dev\/stderr|(dev|proc\/\w+)\/fd\/\d+)$/;

function temporaryOf(path: string | Buffer): Buffer {
  return Buffer.concat([Buffer.from(path), Buffer.from(`.${process.pid}.partial`)]);
}

function startOf(name: string): string {
  const start = Buffer.alloc(2000);
  const descriptor = onFile('read', name, () => openSync(name, 'r'));
  readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString();
}

/**
 * It fails now, before any long work, if the output cannot be written, or would replace one of the inputs or a file
 * inside one. `earlier` matches the start of an earlier result of this kind, which may be written again there.
 */
export function openOutput(name: string | undefined, inputs: readonly string[], earlier?: RegExp, flag = '-o'): Output {
  if (name === undefined || name === '-' || STANDARD_OUTPUT.test(resolve(name))) {
    return { kind: 'stream', name: 'standard output', stream: process.stdout };
  }
  const found = onFile('write', name, () => statSync(name, { throwIfNoEntry: false }));
  if (found?.isDirectory() || /(^|[\\/])$/.test(name))
    throw new UsageError(`${flag} needs a file, and "${name}" is a folder.`);
  const isNamed =
    found && inputs.some((input) => isSameFile(found, statSync(onDisk(input), { throwIfNoEntry: false })));
  if (isNamed || (found?.isFile() && found.size > 0 && !earlier?.test(startOf(name)) && isAmong(found, inputs))) {
    throw new UsageError(
      `${name} is ${isNamed ? 'an input' : 'among the inputs'}, and ${flag} would replace it. Choose another name.`,
    );
  }
  return onFile('write', name, (): Output => {
    if (found) accessSync(name, constants.W_OK);
    if (found && (!found.isFile() || DESCRIPTOR.test(resolve(name)))) {
      return { kind: 'stream', name, stream: createWriteStream(name, { flags: 'a' }).on('error', () => undefined) };
    }
    const path = found ? realpathSync(name) : name;
    writeFileSync(temporaryOf(path), '');
    rmSync(temporaryOf(path));
    return { kind: 'file', name, path };
  });
}

/** It waits for a slow reader, so that nothing piles up in memory. */
export function send({ name, stream }: StreamOutput, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(data, (error?: NodeJS.ErrnoException | null) => {
      if (!error) return resolve();
      reject(error.code === 'EPIPE' ? new ClosedPipe() : new Error(`Cannot write ${name}: ${causeOf(error)}.`));
    });
  });
}

/** Gives a finished file its name, and the permissions of the file that it replaces. */
export function putInPlace(descriptor: number, temporary: PathLike, path: PathLike): void {
  const replaced = statSync(path, { throwIfNoEntry: false });
  if (replaced) fchmodSync(descriptor, replaced.mode);
  fsyncSync(descriptor);
  closeSync(descriptor);
  renameSync(temporary, path);
}

export function writeFileWhole(path: string | Buffer, bytes: Uint8Array): void {
  const temporary = temporaryOf(path);
  try {
    const descriptor = openSync(temporary, 'w');
    writeFileSync(descriptor, bytes);
    putInPlace(descriptor, temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export async function writeWhole(output: Output, content: Blob): Promise<void> {
  const bytes = new Uint8Array(await content.arrayBuffer());
  if (output.kind === 'stream') return send(output, bytes);
  onFile('write', output.name, () => writeFileWhole(output.path, bytes));
}

export function refuseTerminal(output: Output): void {
  if (output.kind === 'stream' && output.stream === process.stdout && process.stdout.isTTY) {
    throw new UsageError('The result is a binary file, which a terminal cannot show. Give -o a file, or a pipe.');
  }
}
