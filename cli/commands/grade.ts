/** `rung grade`: a row for each picture, written as it is ready. */
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { grade, type Grade, type Model } from '../../lib/ordinal';
import { noObject } from '../../lib/ordinal/basics';
import { gradeCsvWriter, type GradeRow, type GradeWriter, type PictureColumns } from '../../lib/ordinal/formats';
import { prepareNative } from '../../lib/ordinal/node';
import { counted, grouped, UnusualCount, type LotMember } from '../../lib/ordinal/wording';
import type { BestEnd } from '../../lib/studio/node';
import { checkReadable, croppedOption, examples, jobsOption, MODEL_HELP, withModel } from '../arguments';
import { ClosedPipe, UsageError } from '../errors';
import { Delivery } from '../grading/delivery';
import { PartialFile } from '../grading/partial-file';
import { readColumns, sortInputs, Summary, type TableFlags } from '../grading/summary';
import { checkZips, isInShard, shardOf, walk, type Found, type Shard } from '../grading/walk';
import { checkStillThere } from '../inputs';
import { columnOf, listOf } from '../labels/flags';
import { aboutLines, addRuleFlags, withChanges, type RuleFlags } from '../model-flags';
import { openOutput, send, type FileOutput, type StreamOutput } from '../output';
import { pictureStatus, warn, withExitNote, withProgress } from '../terminal';

interface Flags extends RuleFlags, TableFlags {
  summary?: string;
  output?: string;
  format?: 'csv' | 'jsonl';
  faces?: boolean;
  cropped?: boolean;
  shard?: Shard;
  resume?: boolean;
  jobs?: number;
  native?: boolean;
  sortInto?: string;
  xmp?: boolean;
  best?: BestEnd;
}

/** A run, and how far it has come. */
interface Job {
  readonly model: Model;
  readonly paths: readonly string[];
  readonly flags: Flags;
  /** What a row stands for, if not a picture. */
  readonly boxes?: 'face' | 'object';
  readonly writer: GradeWriter;
  readonly delivery: Delivery;
  readonly table?: PictureColumns;
  readonly summary?: Summary;
  readonly unusual: UnusualCount;
  done: number;
  flagged: number;
  refused: number;
}

type Write = (picture: Found, text: string, refused: boolean) => void | Promise<void>;

/** How the rows of an earlier run begin. */
const GRADES =
  /^(\uFEFF?file,label,(score|estimate|interval_low),.*p\(|\{"file":"(\\.|[^"\\])*","(face|object|label|score|problem)":)/;
const SUMMARY = /^.*count,mean,mean_low,/;
const JSON_LINES: GradeWriter = {
  header: '',
  row: (row) => `${JSON.stringify(row)}\n`,
  read: (rows) =>
    rows
      .trim()
      .split('\n')
      .map((row) => JSON.parse(row) as LotMember),
};

function rowsOf({ picture: { name: file }, predictions, problem }: Grade<Found>, { boxes, table }: Job): GradeRow[] {
  const columns = table?.columnsOf(file);
  if (predictions.length === 0) return [{ file, problem: problem ?? noObject(file).message, columns }];
  return predictions.map(({ label, estimate, score, level, ...rest }, i) => ({
    file,
    ...(boxes && { [boxes]: i + 1 }),
    ...{ label, estimate, ...rest, score, level, columns },
  }));
}

async function* picturesOf({ paths, flags: { shard }, delivery }: Job): AsyncGenerator<Found> {
  for await (const picture of walk(paths, delivery.folders)) if (!shard || isInShard(picture.key, shard)) yield picture;
}

async function* startingWith<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

/** From the rows as they are written, so that a run which goes on from them counts the same. */
function countRows(job: Job, { name }: Found, { rows, refused }: { rows: string; refused: boolean }): void {
  job.done++;
  job.refused += Number(refused);
  for (const member of (job.summary ?? job.model.savedRule) ? job.writer.read(rows, name) : []) {
    job.summary?.add(member);
    if ('rule' in member && member.rule === 'yes') job.flagged++;
  }
}

async function gradeAll(job: Job, pictures: AsyncIterable<Found>, write: Write, onDone?: () => void): Promise<void> {
  const { faces, cropped, jobs, native } = job.flags;
  for await (const graded of grade(job.model, pictures, { faces, cropped, jobs, native })) {
    const refused = graded.problem !== undefined;
    if (refused) checkStillThere(graded.picture.path);
    // Before its row, so that a run which goes on from the rows has missed nothing.
    if (!refused && !faces) await job.delivery.add(graded.picture, graded.predictions.at(0));
    if (!refused) for (const prediction of graded.predictions) job.unusual.add(prediction);
    const rows = rowsOf(graded, job).map(job.writer.row).join('');
    await write(graded.picture, rows, refused);
    countRows(job, graded.picture, { rows, refused });
    onDone?.();
  }
}

/** The total takes a walk of its own, which runs beside the grading, and only where there is a bar to show it. */
function gradeWithProgress(job: Job, pictures: AsyncIterable<Found>, write: Write): Promise<void> {
  if (!process.stderr.isTTY) return gradeAll(job, pictures, write);
  return withProgress('Grading', async (show) => {
    const status = pictureStatus('Grading');
    let total: number | undefined;
    let ended = false;
    async function count(): Promise<void> {
      let found = 0;
      for (const all = picturesOf(job); !ended && !(await all.next()).done;) {
        if (++found % 1000 === 0) await new Promise(setImmediate);
      }
      total = found;
    }
    const grading = gradeAll(job, pictures, write, () => show(status(job.done, total)));
    await Promise.all([grading.finally(() => (ended = true)), count()]);
  });
}

async function gradeToStream(job: Job, output: StreamOutput): Promise<void> {
  const writesFiles = (job.flags.sortInto ?? job.summary) !== undefined || job.flags.xmp;
  let isRead = true;
  // The reader of the rows may leave, but the files that were asked for are still written.
  async function write(text: string): Promise<void> {
    if (!isRead) return;
    await send(output, text).catch((error: unknown) => {
      if (!(error instanceof ClosedPipe && writesFiles)) throw error;
      isRead = false;
    });
  }
  await write(job.writer.header);
  // A bar would be drawn among the rows.
  const run = output.stream === process.stdout && process.stdout.isTTY ? gradeAll : gradeWithProgress;
  await run(job, picturesOf(job), (_, text) => write(text));
}

/** All that the rows depend on, besides the pictures. */
async function runStamp({ model, paths, flags, writer }: Job): Promise<string> {
  const { faces, cropped, shard, sortInto, xmp, best } = flags;
  const hash = createHash('sha256').update(new Uint8Array(await (await model.save()).arrayBuffer()));
  const delivered = sortInto !== undefined || xmp ? [sortInto, xmp, best] : [];
  return hash.update(JSON.stringify([paths, faces, cropped, shard, writer.header, ...delivered])).digest('hex');
}

function stampOf({ table }: Job, { name, version }: Found): string {
  return JSON.stringify([name, version, table?.columnsOf(name)]);
}

/** Keeps the earlier run's rows for as long as the pictures are the same, and gives the pictures that are left. */
async function skipGraded(job: Job, file: PartialFile): Promise<AsyncIterable<Found>> {
  const pictures = picturesOf(job);
  let next = await pictures.next();
  for (let kept; !next.done && (kept = file.keep(stampOf(job, next.value))); next = await pictures.next())
    countRows(job, next.value, kept);
  const isChanged = file.dropRest() > 0 && !next.done;
  const change = isChanged ? ` From ${next.value.name} on, the files or their rows have changed.` : '';
  warn(`Going on after ${counted(job.done, 'picture')}.${change}`);
  return next.done ? pictures : startingWith(next.value, pictures);
}

async function gradeToFile(job: Job, output: FileOutput): Promise<void> {
  const stamp = await runStamp(job);
  const isUnfinished = PartialFile.exists(output);
  const resumes = isUnfinished && job.flags.resume === true;
  if (isUnfinished && !resumes) warn(`Starting ${output.name} again. With --resume, an unfinished run goes on.`);
  const file = new PartialFile(output, resumes);
  if (!resumes) {
    file.add(stamp, job.writer.header);
  } else if (!file.keep(stamp)) {
    const cause = 'was begun with another model, other inputs or other options';
    throw new Error(`${output.name} ${cause}. Give the same ones, or leave out --resume to start again.`);
  }
  await withExitNote('Interrupted. Run the same command with --resume to go on.', async () => {
    const pictures = resumes ? await skipGraded(job, file) : picturesOf(job);
    await gradeWithProgress(job, pictures, (picture, text, refused) => file.add(stampOf(job, picture), text, refused));
  });
  file.finish();
}

function tellEnd({ model, unusual, delivery, flagged, refused, done }: Job): void {
  const warning = unusual.warning();
  if (warning) warn(`warning: ${warning}`);
  if (model.savedRule)
    warn(`The rule flagged ${grouped(flagged)}. Only the rows that say "no" under "rule" are cleared.`);
  delivery.finish(unusual.unfamiliar);
  if (refused > 0)
    warn(
      `warning: ${grouped(refused)} of ${counted(done, 'file')} could not be graded. The cause is in each row, under "problem".`,
    );
}

/** Node aborts if it exits while a worker is in native code. So once its last words are out, the signal itself ends it. */
function goNative(): void {
  prepareNative();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    const end = (): boolean => process.removeAllListeners(signal).kill(process.pid, signal);
    process.prependOnceListener(signal, () => process.once('exit', end));
  }
}

async function run(source: string, inputs: string[], flags: Flags): Promise<void> {
  if (flags.by && flags.summary === undefined) throw new UsageError('--by needs --summary with a file to write.');
  if (flags.summary !== undefined && resolve(flags.summary) === resolve(flags.output ?? '-'))
    throw new UsageError('--summary and the rows need different files.');
  checkReadable(inputs);
  if (flags.native) goNative();
  const { paths, tables } = sortInputs(inputs);
  const read = [source, ...paths, ...tables];
  const output = openOutput(flags.output, read, GRADES);
  const sums = flags.summary === undefined ? undefined : openOutput(flags.summary, read, SUMMARY, '--summary');
  if (flags.resume && output.kind !== 'file') throw new UsageError('--resume needs -o with a file to go on with.');
  const format = flags.format ?? (/\.(jsonl?|ndjson)$/i.test(output.name) ? 'jsonl' : 'csv');
  await checkZips(paths);
  async function gradeWith(model: Model): Promise<void> {
    if ((await walk(paths).next()).done) throw new Error(`No picture was found in ${paths.join(', ')}.`);
    const table = await readColumns({ paths, tables }, flags);
    const summary = sums && new Summary(model, sums, flags, table);
    const boxes = flags.faces ? 'face' : model.objects && !flags.cropped ? 'object' : undefined;
    const columns = { boxes, rule: model.savedRule !== undefined, own: table?.columns } as const;
    const job: Job = {
      ...{ model, paths, flags, boxes, table, summary, done: 0, refused: 0, flagged: 0 },
      writer: format === 'csv' ? gradeCsvWriter(model.scale, columns) : JSON_LINES,
      delivery: new Delivery(model.scale, paths, flags),
      unusual: new UnusualCount(),
    };
    if ((model.name ?? model.note ?? model.savedRule) !== undefined || process.stderr.isTTY)
      aboutLines(model).forEach(warn);
    await (output.kind === 'file' ? gradeToFile(job, output) : gradeToStream(job, output));
    await summary?.finish();
    tellEnd(job);
  }
  await withModel(source, (model) => withChanges(model, flags, gradeWith));
}

export function addGrade(program: Command): void {
  const command = program
    .command('grade')
    .summary('grade any number of pictures')
    .description(
      'Writes a row for each picture, or with a model of objects for each object. A picture that cannot be graded gets a row with the cause.',
    )
    .argument('<model>', MODEL_HELP)
    .argument('<inputs...>', 'folders, zips and pictures, and perhaps a table whose columns are kept')
    .option('-o, --output <file>', 'where to write the rows (default: standard output)')
    .addOption(new Option('-f, --format <format>', 'by default csv, or jsonl if -o ends so').choices(['csv', 'jsonl']))
    .option('--faces', 'a row for each face, with its box')
    .addOption(croppedOption().conflicts('faces'))
    .addOption(new Option('--sort-into <folder>', 'copy each picture into a folder for its level').conflicts('faces'))
    .addOption(
      new Option('--xmp', 'write star ratings into sidecars; with --sort-into, rate the copies').conflicts('faces'),
    )
    .addOption(
      new Option('--best <end>', 'the good end of the scale, for the stars (default: high) and the summary').choices([
        'high',
        'low',
      ]),
    )
    .option('--resume', 'go on with a run that was interrupted or killed')
    .option('--shard <i/n>', 'grade only share i of n, chosen by a hash of the path', shardOf)
    .addOption(jobsOption())
    .option('--native', 'faster, with the package onnxruntime-node installed')
    .addHelpText(
      'after',
      examples(`
  rung grade ripeness.rung tonight/ -o grades.csv
  rung grade ripeness.rung tonight/ -o grades.csv --resume
  rung grade severity.rung leaves/ --at-least severe --max-miss 0.05 -o grades.csv
  rung grade ripeness.rung tonight/ lots.csv -o grades.csv --by lot --summary lots-summary.csv
  rung grade taste.rung holiday/ -o grades.csv --sort-into sorted/ --xmp
  rung grade age party.jpg --faces --format jsonl
  parallel rung grade ripeness.rung tonight/ --shard {}/4 -j 1 -o part-{}.csv ::: 1 2 3 4`),
    )
    .action(run);
  addRuleFlags(command)
    .optionsGroup('A table, and a summary:')
    .addOption(new Option('--summary <file>', 'also write a CSV with a row for each group').conflicts('shard'))
    .option('--by <columns>', 'the columns of the table that make a group, or "folder"', listOf)
    .option('--file-column <column>', 'the column that names the pictures', columnOf)
    .option('--sheet <name>', "a workbook's sheet")
    .option('--encoding <name>', "the table's, such as windows-1252")
    .option('-v, --verbose', 'list every row that names no picture');
}
