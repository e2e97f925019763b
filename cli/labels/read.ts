/** Reads labelled pictures for `train` and `evaluate`, and tells how. */
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readSamples, type ReadResult, type ReadSettings, type Scale } from '../../lib/ordinal';
import { TABLE_ENDING } from '../../lib/ordinal/formats';
import { onDisk, openFiles } from '../../lib/ordinal/node';
import { UsageError } from '../errors';
import { checkStillThere } from '../inputs';
import { pictureStatus, warnOfProblems, withProgress } from '../terminal';
import { readingLines } from './describe';
import type { LabelFlags } from './flags';
import { confirmOrder } from './order';

function areLoneTables(paths: readonly string[]): boolean {
  return paths.every((path) => TABLE_ENDING.test(path) && statSync(onDisk(path)).isFile());
}

/** YOLO's own tools are given a set by its `data.yaml`. */
function areLoneClassLists(paths: readonly string[]): boolean {
  return paths.every((path) => /\.ya?ml$/i.test(path) && statSync(onDisk(path)).isFile());
}

/** All that is read for these inputs. */
export function withFolders(paths: readonly string[]): string[] {
  return [...paths, ...(areLoneTables(paths) || areLoneClassLists(paths) ? paths.map((path) => dirname(path)) : [])];
}

/** Tables that come alone are about the pictures in their folders. The other tables there were not asked for. */
async function withPictures(
  paths: readonly string[],
  settings: ReadSettings,
): Promise<[readonly string[], ReadSettings]> {
  const folders = paths.map((path) => dirname(resolve(path)));
  if (!areLoneTables(paths)) return [areLoneClassLists(paths) ? folders : paths, settings];
  const tables = { ...settings.tables };
  // The tables come first, under the names that they have among the folders' files.
  let left = new Set(paths.map((path) => resolve(path))).size;
  for await (const { name } of openFiles([...paths, ...folders])) {
    tables[name] = { skip: false, ...tables[name] };
    if (--left === 0) break;
  }
  return [folders, { labels: { from: 'table' }, ...settings, table: { ...settings.table, skip: true }, tables }];
}

/** A table that was skipped leaves no trace, so its name is known to be wrong only where it lacks its folder. */
function checkTablesNamed({ tables: named = {} }: ReadSettings, { tables, boxFiles, problems }: ReadResult): void {
  const read = [...new Set([...tables.map(({ file }) => file), ...boxFiles])];
  const known = new Set([...read, ...problems.map(({ file }) => file)]);
  const unknown = Object.keys(named).find((file) =>
    named[file].skip ? read.some((other) => other.endsWith(`/${file}`)) : !known.has(file),
  );
  if (unknown === undefined) return;
  throw new UsageError(`No table is named ${unknown}. Those read are: ${read.join(', ') || 'none'}.`);
}

/** With a `scale`, the labels are put on it. */
export async function readLabelled(
  paths: readonly string[],
  { reading = {}, verbose }: LabelFlags,
  say: (text: string) => void,
  scale?: Scale,
): Promise<ReadResult> {
  const [inputs, settings] = await withPictures(paths, reading);
  const status = pictureStatus('Reading');
  const result = await withProgress('Reading', (show) =>
    readSamples(inputs, { ...settings, scale, onProgress: ({ done, total }) => show(status(done, total)) }),
  );
  for (const path of paths) checkStillThere(path);
  checkTablesNamed(reading, result);
  warnOfProblems(
    result.problems.filter(({ question }) => !question),
    verbose,
  );
  // Otherwise a misspelt column would train a model on the folders' names.
  const isAboutTables = reading.table ?? Object.values(reading.tables ?? {}).some(({ skip }) => !skip);
  if (isAboutTables && result.tables.length + result.boxFiles.length === 0)
    throw new Error('No table could be read with these flags.');
  for (const line of readingLines(result)) say(line);
  if (result.orderIsGuess) await confirmOrder(result.scale);
  if (result.samples.length > 0) return result;
  if (result.unlabelled.length === 0) throw new Error(`No picture was found in ${paths.join(', ')}.`);
  throw new Error(
    scale && result.labels.from !== 'none'
      ? `No picture has a label that fits the model's levels, ${scale.levels[0].label} to ${scale.levels.at(-1)?.label}.`
      : 'No picture has a label. Give each level a folder, add a table with the columns file and label, or use --labels.',
  );
}
