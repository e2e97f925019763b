/** Text and progress for a person to read. */
import { SingleBar } from 'cli-progress';
import type { Problem } from '../lib/ordinal';
import { grouped, share } from '../lib/ordinal/wording';

const PROBLEMS_SHOWN = 10;

/** A file's name or a label may hold codes that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warnOfProblems(problems: readonly Problem[], all = false): void {
  const shown = all ? problems : problems.slice(0, PROBLEMS_SHOWN);
  for (const { message } of shown) warn(`warning: ${message}`);
  const more = problems.length - shown.length;
  if (more > 0) warn(`warning: ${grouped(more)} more. Add --verbose to list them all.`);
}

/** Columns as wide as their widest cells. The first is set to the left, and the others to the right. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  ')
      .trimEnd(),
  );
}

/** Runs `work`. If the process is interrupted meanwhile, it says how to go on. */
export async function withExitNote<T>(note: string, work: () => Promise<T>): Promise<T> {
  const tell = (): void => warn(note);
  process.once('exit', tell);
  return work().finally(() => process.off('exit', tell));
}

export interface Status {
  text: string;
  /** Absent while the amount of work is unknown. */
  fraction?: number;
  secondsLeft?: number;
}

/** The status of work on pictures, each of which takes about as long as the others. */
export function pictureStatus(verb: string): (done: number, total?: number) => Status {
  let first: { done: number; at: number } | undefined;
  return (done, total) => {
    // The first picture also waits for the workers to start.
    if (done > 0) first ??= { done, at: performance.now() };
    if (!total) return { text: `${verb} ${grouped(done)}` };
    const text = `${verb} ${grouped(done)} of ${grouped(total)}`;
    if (!first || done === first.done) return { text, fraction: done / total };
    const secondsEach = (performance.now() - first.at) / 1000 / (done - first.done);
    return { text, fraction: done / total, secondsLeft: Math.max(0, total - done) * secondsEach };
  };
}

function timeLeft(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.ceil(seconds)} s left`;
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

/** Shows a bar on stderr while `work` lasts, if that is a terminal. */
export async function withProgress<T>(text: string, work: (show: (status: Status) => void) => Promise<T>): Promise<T> {
  const bar = new SingleBar({ format: '[{bar}] {text}', barsize: 24, clearOnComplete: true, linewrap: true });
  const stop = (): void => bar.stop();
  bar.start(1, 0, { text });
  process.prependOnceListener('exit', stop);
  try {
    return await work(({ text, fraction, secondsLeft }) => {
      const parts = [
        fraction !== undefined && share(fraction),
        text,
        secondsLeft !== undefined && timeLeft(secondsLeft),
      ];
      bar.update(fraction ?? 0, { text: parts.filter(Boolean).join('  ') });
    });
  } finally {
    process.off('exit', stop);
    stop();
  }
}
