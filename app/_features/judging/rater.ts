/** Who is rating or comparing in this browser, for each project. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useProject, type Step } from '@/app/_state/project';
import { UNNAMED } from '@/lib/studio';

const useNames = create(persist((): Record<string, string> => ({}), { name: 'rung:raters' }));

export function useRater(): string {
  const projectId = useProject(({ project }) => project.id);
  return useNames((names) => names[projectId] ?? UNNAMED);
}

export function currentRater(): string {
  return useNames.getState()[useProject.getState().project.id] ?? UNNAMED;
}

const earlierSteps = new WeakSet<Step>();

/** A step from before this rater took over would show, and take back, what another one said. */
export function isOwnStep(step: Step): boolean {
  return !earlierSteps.has(step);
}

export function setRater(name: string): void {
  const { project, undo, redo } = useProject.getState();
  if (name !== currentRater()) for (const step of [...undo, ...redo]) earlierSteps.add(step);
  useNames.setState({ [project.id]: name });
}
