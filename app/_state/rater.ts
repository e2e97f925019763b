/** Who is rating or comparing in this browser, for each project. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { UNNAMED, type UndoStep } from '@/lib/studio';
import { session, useProject } from './studio';

const useNames = create(persist((): Record<string, string> => ({}), { name: 'rung:raters' }));

export function useRater(): string {
  const projectId = useProject().id;
  return useNames((names) => names[projectId] ?? UNNAMED);
}

export function currentRater(): string {
  return useNames.getState()[session.contents.project.id] ?? UNNAMED;
}

const earlierSteps = new WeakSet<UndoStep>();

/** A step from before this rater took over would show, and take back, what another one said. */
export function isOwnStep(step: UndoStep): boolean {
  return !earlierSteps.has(step);
}

export function setRater(name: string): void {
  const { project, undo, redo } = session.state.getState();
  if (name !== currentRater()) for (const step of [...undo, ...redo]) earlierSteps.add(step);
  useNames.setState({ [project.id]: name });
}
