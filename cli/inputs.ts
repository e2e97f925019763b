/** The files that a command reads: none may be replaced, and none may go away meanwhile. */
import { lstatSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Problem, Sample } from '../lib/ordinal';
import { namesIn, onDisk } from '../lib/ordinal/node';
import { causeOf } from './errors';

/** Whether two paths, by their stats, lead to one file or folder. */
export function isSameFile(file: Stats, other: Stats | undefined): boolean {
  return other?.dev === file.dev && other.ino === file.ino;
}

/** Whether the file is one of the paths, or lies in one of them, through any links. */
export function isAmong(file: Stats, paths: readonly string[], above: readonly Stats[] = []): boolean {
  return paths.some((path) => {
    try {
      const found = statSync(onDisk(path));
      if (!found.isDirectory() || above.some((folder) => isSameFile(found, folder))) return isSameFile(file, found);
      const inside = namesIn(path).map((name) => join(path, name));
      return isAmong(file, inside, [...above, found]);
    } catch {
      // What cannot be read is no input.
      return false;
    }
  });
}

/** An input went away during the run. */
export class InputGone extends Error {
  constructor(name: string, cause: string) {
    super(
      `${name} went away during the run (${cause}). If its drive was unplugged or its folder moved, bring it back and run again.`,
    );
  }
}

/** A path that was listed a moment ago. A broken link is still there, and a file that may not be read is too. */
export function checkStillThere(path: string): void {
  try {
    lstatSync(onDisk(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') throw new InputGone(path, causeOf(error));
  }
}

/** A damaged picture is left out. One that could be read before and now cannot means that the rest is a biased sample. */
export async function checkSamplesStillThere(samples: readonly Sample[], problems: readonly Problem[]): Promise<void> {
  const refused = new Set(problems.map(({ file }) => file));
  for (const { name, image } of samples.filter((sample) => refused.has(sample.name))) {
    await image
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new InputGone(name, 'it was moved, changed or deleted')));
  }
}
