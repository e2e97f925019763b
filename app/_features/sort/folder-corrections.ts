/** Corrections of files outside the project. They are stored with it, so the same files graded again have them. */
import { create } from 'zustand';
import { saveSamples, summaryOf } from '@/app/_features/import/add-files';
import { enqueue } from '@/app/_features/import/tasks';
import { commit } from '@/app/_state/edits';
import { notify } from '@/app/_state/notices';
import { onProjectOpened, useProject } from '@/app/_state/project';
import type { Scale } from '@/lib/ordinal';
import { baseName, type FileCorrection } from '@/lib/studio';
import type { GradedPicture } from './batch';

const NONE: readonly FileCorrection[] = [];

/** For redo. */
export const useUndoneCorrections = create<{ undone: readonly FileCorrection[] }>(() => ({ undone: [] }));
onProjectOpened(() => useUndoneCorrections.setState({ undone: [] }));

/** Oldest first. Of a file's corrections, the last counts. */
export function useCorrections(): readonly FileCorrection[] {
  return useProject(({ project }) => project.corrections ?? NONE);
}

function change(edit: (made: readonly FileCorrection[]) => FileCorrection[]): void {
  commit({ project: ({ corrections = [] }) => ({ corrections: edit(corrections) }) }).catch(notify);
}

export function fileKey({ name, source }: Pick<GradedPicture, 'name' | 'source'>): string {
  return `${typeof source === 'string' ? source : source.size} ${name}`;
}

export function latestByFile(made: readonly FileCorrection[]): Map<string, FileCorrection> {
  return new Map(made.map((correction) => [correction.file, correction]));
}

export function correctFile(picture: GradedPicture, label: string): void {
  change((made) => [...made, { file: fileKey(picture), label }]);
  useUndoneCorrections.setState({ undone: [] });
}

/** What completes "Undo …" for the last of them. Undo and redo reach only the files that are on show. */
export function lastAmong(corrections: readonly FileCorrection[], files: ReadonlySet<string>): string | undefined {
  const last = corrections.findLast(({ file }) => files.has(file));
  return last && `correcting ${baseName(last.file.replace(/^\S+ /, ''))} to ${last.label}`;
}

/** Gives the key of the file that it changed. */
export function moveInCorrections(undoes: boolean, files: ReadonlySet<string>): string | undefined {
  const { undone } = useUndoneCorrections.getState();
  const last = (undoes ? useProject.getState().project.corrections : undone)?.findLast(({ file }) => files.has(file));
  if (!last) return undefined;
  const without = (all: readonly FileCorrection[]): FileCorrection[] => {
    const place = all.findLastIndex(({ file }) => file === last.file);
    return all.filter((_, i) => i !== place);
  };
  change(undoes ? without : (made) => [...made, last]);
  useUndoneCorrections.setState({ undone: undoes ? [...undone, last] : without(undone) });
  return last.file;
}

/** They were chosen for being wrong, so they train and count in no figure. */
export function addCorrections(scale: Scale, corrected: readonly (GradedPicture & { level: number })[]): void {
  const samples = corrected.flatMap(({ name, source, level }) =>
    typeof source === 'string' ? [] : { name, image: source, level, trainOnly: true },
  );
  const taken = new Set(corrected.map((picture) => `${fileKey(picture)}/${scale.levels[picture.level].label}`));
  const mark = (each: FileCorrection): FileCorrection =>
    taken.has(`${each.file}/${each.label}`) ? { ...each, added: true } : each;
  enqueue(async (task) => {
    const stored = await saveSamples({ samples, scale, unlabelled: [], orderIsGuess: false }, task);
    if (stored.left === 0) change((made) => made.map(mark));
    return summaryOf(stored);
  });
}
