import type { Model } from '@/lib/ordinal';
import { hasScaleOf, type Run } from '@/lib/studio';
import { useProject, useResults, useRunModel } from './studio';

export interface Guesser {
  model: Model;
  run: Run;
}

/** The run's model, while it answers on the project's scale. */
export function useGuesser(): Guesser | undefined {
  const model = useRunModel();
  const project = useProject();
  const run = useResults()?.run;
  return model && run && hasScaleOf(project, run) ? { model, run } : undefined;
}
