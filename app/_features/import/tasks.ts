/** Imports, one after another. Each has the progress bar to itself, and ends in a summary. */
import { create } from 'zustand';
import { notify } from '@/app/_state/notices';
import { onProjectOpened, projectSignal, type Step } from '@/app/_state/project';
import { anySignal } from '@/app/_state/signals';
import { messageOf, RungError, type Problem } from '@/lib/ordinal';

export interface ImportSummary {
  title: string;
  failed?: boolean;
  notes?: readonly string[];
  problems?: readonly Problem[];
  /** Another way with the same files. With `while`, it is on offer only as long as that is the last step taken. */
  retry?: { label: string; start: () => void; while?: Step };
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
}

export const useImport = create<ImportState>(() => ({ count: 0 }));

onProjectOpened(() => useImport.setState({ summary: undefined }));

let queue = Promise.resolve();

/** A task is dropped when the user moves to another project. `retry` is offered if it is refused. */
export function enqueue(
  work: (task: Task) => Promise<ImportSummary | undefined>,
  retry?: ImportSummary['retry'],
): void {
  const stopper = new AbortController();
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
      useImport.setState(({ count }) => ({ count: count - 1, progress: undefined }));
    }
  });
}
