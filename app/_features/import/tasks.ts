/** Imports, one after another. Each has the progress bar to itself, and ends in a summary. */
import { create } from 'zustand';
import { notify } from '@/app/_state/notices';
import { projectSignal, useProject, type Step } from '@/app/_state/project';
import { anySignal } from '@/app/_state/signals';
import { messageOf, RungError, type Problem } from '@/lib/ordinal';
import type { Bar } from '@/lib/ordinal/wording';

export interface ImportSummary {
  title: string;
  failed?: boolean;
  /** Where the labels came from, and how they are spread. */
  reading?: { source: string; bars: readonly Bar[] };
  notes?: readonly string[];
  problems?: readonly Problem[];
  /** What it did to the project. The summary goes when that is undone. */
  step?: Step;
  /** Another way with the same files. With a `step`, it is on offer only as long as that is the last one taken. */
  retry?: { label: string; start: () => void };
}

export interface Task {
  signal: AbortSignal;
  /** Without a total, the bar only shows that work goes on. */
  report(label: string, done?: number, total?: number): void;
}

interface ImportState {
  /** Tasks under way or waiting. */
  count: number;
  progress?: { label: string; done?: number; total?: number; stop: () => void };
  summary?: ImportSummary;
  /** The summary that the user has put away. */
  dismissed?: ImportSummary;
  /** The last files were added as a test set. */
  test?: boolean;
}

export const useImport = create<ImportState>(() => ({ count: 0 }));

export function useImporting(): boolean {
  return useImport(({ count }) => count > 0);
}

/** By project, so that an import which ended just before the user left still gets read. */
const waiting = new Map<string, ImportSummary | undefined>();
const stoppers = new Set<AbortController>();
let queue = Promise.resolve();

useProject.subscribe((now, before) => {
  const { summary } = useImport.getState();
  if (now.project.id !== before.project.id) {
    waiting.set(before.project.id, summary);
    useImport.setState({ summary: waiting.get(now.project.id) });
  } else if (summary?.step && summary.step === before.undo.at(-1) && now.redo.length > before.redo.length) {
    useImport.setState({ summary: undefined });
  }
});

/** Ends the import under way, and those that wait for it. */
export function stopImports(): void {
  for (const stopper of stoppers) stopper.abort();
}

/** A task ends if its project is closed, which `importsEnded` prevents. `retry` is offered if it is refused. */
export function enqueue(
  work: (task: Task) => Promise<ImportSummary | undefined>,
  retry?: ImportSummary['retry'],
): void {
  const stopper = new AbortController();
  stoppers.add(stopper);
  const left = projectSignal();
  const signal = anySignal(left, stopper.signal);
  const report: Task['report'] = (label, done, total) =>
    useImport.setState({ progress: { label, done, total, stop: () => stopper.abort() } });
  useImport.setState(({ count }) => ({ count: count + 1 }));
  queue = queue.then(async () => {
    try {
      signal.throwIfAborted();
      useImport.setState({ summary: undefined });
      const summary = await work({ signal, report });
      if (!left.aborted) useImport.setState({ summary });
    } catch (error) {
      if (error instanceof RungError && error.code === 'storage') notify(error);
      else if (!signal.aborted) useImport.setState({ summary: { title: messageOf(error), failed: true, retry } });
    } finally {
      // Aborting takes its listener off the project's signal.
      stopper.abort();
      stoppers.delete(stopper);
      useImport.setState(({ count }) => ({ count: count - 1, progress: undefined }));
    }
  });
}
