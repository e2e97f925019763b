/** Reads chosen files for the open project, and lets the user settle what they leave open. */
import { useProject } from '@/app/_state/project';
import { readSamples, type ReadResult, type ReadSettings } from '@/lib/ordinal';
import { labelSpread, type Bar } from '@/lib/ordinal/wording';
import { levelIndex, placeScale } from '@/lib/studio';
import { faultsOf } from './faults';
import { review, type Draft } from './review';
import type { ImportSummary, Task } from './tasks';

const MOST_NAMED = 8;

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

/** The files' labels, on the project's own levels. */
function spreadOf({ scale, samples }: ReadResult): Bar[] {
  const { project } = useProject.getState();
  const { change, place } = placeScale(project, { scale, samples, orderGuessed: false });
  const { levels } = { ...project, ...change.project?.(project) };
  const places = levelIndex(levels);
  return labelSpread(
    { levels },
    samples.map((sample) => ({ level: places.get(place(sample).levelId) ?? 0 })),
  );
}

export function newLevelsText(labels: readonly string[]): string | undefined {
  if (labels.length === 0) return undefined;
  const named = labels.slice(0, MOST_NAMED).map((label) => `“${label}”`);
  return `New on the scale: ${named.join(', ')}${labels.length > MOST_NAMED ? ' and more' : ''}.`;
}

/** Adds how the labels were read. */
export function withReading(parsed: ReadResult, summary: ImportSummary): ImportSummary {
  const { source, notes } = parsed;
  return {
    ...summary,
    reading: { source, bars: spreadOf(parsed) },
    notes: [...(summary.notes ?? []), ...notes],
    problems: [...faultsOf(parsed), ...(summary.problems ?? [])],
  };
}
