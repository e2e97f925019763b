/** Arguments that several commands take. */
import { accessSync, constants } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { loadModel, type Model } from '../lib/ordinal';
import { onDisk } from '../lib/ordinal/node';
import { onFile } from './errors';

export const MODEL_HELP = 'a .rung file, or "age" for the built-in age model';

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const upTo = most < Number.MAX_SAFE_INTEGER ? `to ${most}` : 'up';
    throw new InvalidArgumentError(`Give a whole number from ${least} ${upTo}.`);
  };
}

export function jobsOption(): Option {
  return new Option('-j, --jobs <n>', 'pictures to work on at once (default: one for each core)').argParser(
    wholeNumber(1, 256),
  );
}

export function croppedOption(): Option {
  return new Option('--cropped', 'for a face model: the pictures are FairFace-style crops already');
}

export function examples(text: string): string {
  return `\nExamples:${text}`;
}

export function checkReadable(paths: readonly string[]): void {
  for (const path of paths) onFile('read', path, () => accessSync(onDisk(path), constants.R_OK));
}

export async function withModel(source: string, work: (model: Model) => Promise<void>): Promise<void> {
  const model = await loadModel(source);
  await work(model).finally(() => model.dispose());
}
