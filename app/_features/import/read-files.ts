/** Reads chosen files for the open project, and lets the user settle what they leave open. */
import { useProject } from '@/app/_state/project';
import { readSamples, type ReadResult, type ReadSettings } from '@/lib/ordinal';
import { labelSpread } from '@/lib/ordinal/wording';
import { review, type Draft } from './review';
import type { ImportSummary, Task } from './tasks';

/** A guessed order needs no preview: the project keeps a notice up until it is confirmed. */
export async function read(files: readonly File[], given: ReadSettings, task: Task): Promise<Draft | undefined> {
  const knownLevels = useProject.getState().project.levels.flatMap(({ label, aliases = [] }) => [label, ...aliases]);
  const settings = { ...given, knownLevels };
  task.report('Reading files');
  const parsed = await readSamples(files, {
    ...settings,
    signal: task.signal,
    onProgress: ({ done, total }) => task.report('Reading files', done, total),
  });
  const draft = { files, settings, parsed };
  return parsed.questions.some(({ kind }) => kind !== 'order') ? review(draft, task.signal) : draft;
}

/** Adds how the labels were read. */
export function withReading(
  { source, scale, samples, notes, problems }: ReadResult,
  summary: ImportSummary,
): ImportSummary {
  return {
    ...summary,
    reading: { source, bars: labelSpread(scale, samples) },
    notes: [...(summary.notes ?? []), ...notes],
    problems: [...problems.filter(({ question }) => !question), ...(summary.problems ?? [])],
  };
}
