/** Imports, one after another. Each has the progress bar to itself, and ends in a summary. */
import { useCallback, useEffect } from 'react';
import { create } from 'zustand';
import { messageOf, RungError, type Problem, type ReadResult, type ReadSettings } from '@/lib/ordinal';
import type { Bar } from '@/lib/ordinal/wording';
import { anySignal, importLock, type DifferenceQuestion, type Handling, type Task, type UndoStep } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';
import { notify, session, useProject } from './studio';

export interface ImportSummary {
  title: string;
  tone?: 'error' | 'warning';
  /** The view that shows it, besides Pictures. */
  view?: 'results' | 'compare' | 'boxes';
  /** Where the labels came from, and how they are spread. */
  reading?: { source: string; bars: readonly Bar[] };
  notes?: readonly string[];
  problems?: readonly Problem[];
  /** What it did to the project. The summary goes when that is undone. */
  step?: UndoStep;
  /** Another way with the same files. With a `step`, it is on offer only as long as that is the last one taken. */
  retry?: { label: string; start: () => void };
}

/** An import that waits for the user to check how its labels were read. */
export interface Draft {
  files: readonly File[];
  settings: ReadSettings;
  parsed: ReadResult;
}

export interface Asked<Question, Answer> {
  question: Question;
  /** With no answer, the user has declined. */
  finish: (answer?: Answer) => void;
}

interface ImportState {
  /** Tasks under way or waiting. */
  count: number;
  progress?: { label: string; done?: number; total?: number; stop: () => void };
  summary?: ImportSummary;
  /** The summary that has been put away. */
  dismissed?: ImportSummary;
  review?: Asked<Draft, Draft>;
  differences?: Asked<DifferenceQuestion, Handling>;
  /** Another project waits to be opened. */
  leaving?: Asked<undefined, true>;
}

export const useImport = create<ImportState>(() => ({ count: 0 }));

export function useImporting(): boolean {
  return useImport(({ count }) => count > 0);
}

/** By project, so that an import which ended just before the user left still gets read. */
const waiting = new Map<string, ImportSummary | undefined>();
const stoppers = new Set<AbortController>();
let queue = Promise.resolve();

session.state.subscribe((now, before) => {
  const { summary } = useImport.getState();
  if (now.project.id !== before.project.id) {
    waiting.set(before.project.id, summary);
    useImport.setState({ summary: waiting.get(now.project.id) });
  } else if (summary?.step && summary.step === before.undo.at(-1) && now.redo.length > before.redo.length) {
    useImport.setState({ summary: undefined });
  }
});

/** Shows a dialog until it is answered, or the signal aborts. */
export function ask<Kind extends 'review' | 'differences' | 'leaving'>(
  kind: Kind,
  question: Required<ImportState>[Kind]['question'],
  signal: AbortSignal,
): Promise<Parameters<Required<ImportState>[Kind]['finish']>[0]> {
  return new Promise((resolve) => {
    const cancel = (): void => finish();
    function finish(answer?: Parameters<typeof resolve>[0]): void {
      signal.removeEventListener('abort', cancel);
      useImport.setState({ [kind]: undefined });
      resolve(answer);
    }
    signal.addEventListener('abort', cancel);
    useImport.setState({ [kind]: { question, finish } });
  });
}

/** Another project opens only once the imports into this one have ended. It gives false if the user chooses to stay. */
export async function importsEnded(): Promise<boolean> {
  if (useImport.getState().count === 0) return true;
  useImport.getState().leaving?.finish();
  const unsubscribe = useImport.subscribe(({ count, leaving }) => count === 0 && leaving?.finish(true));
  return (await ask('leaving', undefined, session.signal).finally(unsubscribe)) ?? false;
}

/** How many pictures were not reached, if the last import was cut off. */
export function useCutOff(): number | undefined {
  const { id, importLeft } = useProject();
  const importing = useImporting();
  const { value } = useLoaded(
    useCallback(async () => {
      if (!importLeft || importing) return undefined;
      const { held = [] } = await navigator.locks.query();
      return held.some(({ name }) => name === importLock(id)) ? undefined : importLeft;
    }, [id, importLeft, importing]),
  );
  return value;
}

/** Ends the import under way, and those that wait for it. */
export function stopImports(): void {
  for (const stopper of stoppers) stopper.abort();
}

/** A task ends if its project is closed, which `importsEnded` prevents. `failure` joins the summary if it is refused. */
export function enqueue(
  work: (task: Task) => Promise<ImportSummary | undefined>,
  failure?: Pick<ImportSummary, 'retry' | 'view'>,
): void {
  const stopper = new AbortController();
  stoppers.add(stopper);
  const left = session.signal;
  const signal = anySignal(left, stopper.signal);
  const report: Task['report'] = (label, done, total) =>
    useImport.setState({ progress: { label, done, total, stop: () => stopper.abort() } });
  useImport.setState(({ count }) => ({ count: count + 1 }));
  queue = queue.then(async () => {
    try {
      signal.throwIfAborted();
      useImport.setState({ summary: undefined });
      const confirm: Task['confirm'] = (question) => ask('differences', question, signal);
      const summary = await work({ signal, report, confirm });
      if (!left.aborted) useImport.setState({ summary });
    } catch (error) {
      if (error instanceof RungError && error.code === 'storage') notify(error);
      else if (!signal.aborted) useImport.setState({ summary: { title: messageOf(error), tone: 'error', ...failure } });
    } finally {
      // Aborting takes its listener off the project's signal.
      stopper.abort();
      stoppers.delete(stopper);
      useImport.setState(({ count }) => ({ count: count - 1, progress: undefined }));
    }
  });
}

/** A summary that a view has shown is put away with it, so that it does not crowd the pictures later. */
export function useSummaryOnce(): void {
  useEffect(() => {
    const { signal } = session;
    return () => void (signal.aborted || useImport.setState(({ summary }) => ({ dismissed: summary })));
  }, []);
}
