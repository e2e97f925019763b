import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../lib/ordinal';

export const EXIT = { success: 0, failure: 1, usage: 2, interrupted: 130, terminated: 143 } as const;

/** The arguments are wrong, whatever the files hold. */
export class UsageError extends Error {}

/** The reader of the results has left, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/** The system's words for a failure, without the name of the call: "no such file or directory". */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Runs a step on a file, and names the file and the cause if it fails. */
export function onFile<T>(verb: 'read' | 'write', path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new Error(`Cannot ${verb} ${path}: ${causeOf(error)}.`, { cause: error });
  }
}
