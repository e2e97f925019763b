/** This tab's studio, and the hooks through which the views see it. */
import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { Model } from '@/lib/ordinal';
import {
  describedModel,
  itemsOf,
  Models,
  Projects,
  Runner,
  Session,
  type Contents,
  type LabelledItem,
  type ModelState,
  type Project,
  type ProjectLevel,
  type Results,
  type RunState,
  type SessionState,
} from '@/lib/studio';
import { showView } from './view';

export const session = new Session();
export const models = new Models(session);
export const runner = new Runner(session, models);
export const projects = new Projects(session, runner);
export const { attempt, notify } = session;

export function useSession<T>(select: (state: SessionState) => T): T {
  return useStore(session.state, select);
}

export function useProject(): Project {
  return useSession(({ project }) => project);
}

export function useLevels(): ProjectLevel[] {
  return useSession(({ project }) => project.levels);
}

export function useItems(): readonly LabelledItem[] {
  return useSession(itemsOf);
}

export function useContents(): Contents {
  return useSession(() => session.contents);
}

export function useModel<T>(select: (state: ModelState) => T): T {
  return useStore(models.state, select);
}

export function useResults(): Results | undefined {
  return useModel(({ results }) => results);
}

/** The model of the run whose results are on show, if it is the one in use. */
export function useRunModel(): Model | undefined {
  return useModel(({ current }) => (current?.origin.kind === 'run' ? current.model : undefined));
}

/** The model in use. A run's has the project's name, note and rule, or the `refusal` of a rule that it cannot promise. */
export function useDescribedModel(): { model?: Model; refusal?: string } {
  const { name, about } = useProject();
  const current = useModel((state) => state.current);
  const run = useResults()?.run;
  return useMemo(() => {
    const isRun = current?.origin.kind === 'run' && current.origin.run.id === run?.id;
    return isRun ? describedModel(current.model, { name, about }, run) : { model: current?.model };
  }, [current, run, name, about]);
}

/** What the downloads of the model in use are named after: the file that it was opened from, or else its name or the project's. */
export function useModelTitle(): string {
  const { name, about } = useProject();
  return useModel(({ current }) =>
    current?.origin.kind === 'file' ? current.origin.name.replace(/\.rung$/i, '') : about?.name || name,
  );
}

export function useRun<T>(select: (state: RunState) => T): T {
  return useStore(runner.state, select);
}

runner.state.subscribe(({ status }) => status === 'crashed' && showView('results'));
