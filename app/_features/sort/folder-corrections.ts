/** Corrections of files outside the project. They outlast a grading, so the same files graded again keep them. */
import { create } from 'zustand';
import { useProject } from '@/app/_state/project';
import type { Scale } from '@/lib/ordinal';
import { baseName } from '@/lib/studio';
import { saveSamples, summaryOf } from '../import/add-files';
import { enqueue } from '../import/tasks';
import type { GradedPicture } from './batch';

interface Correction {
  file: string;
  label: string;
  /** It completes "Undo …". */
  text: string;
  /** It has gone into the project. */
  added?: boolean;
}

/** Oldest first. Of a file's corrections, the last counts. */
export const useFolderCorrections = create<{ made: readonly Correction[]; undone: readonly Correction[] }>(() => ({
  made: [],
  undone: [],
}));

export function fileKey({ name, source }: Pick<GradedPicture, 'name' | 'source'>): string {
  return `${typeof source === 'string' ? source : source.size} ${name}`;
}

export function latestByFile(made: readonly Correction[]): Map<string, Correction> {
  return new Map(made.map((correction) => [correction.file, correction]));
}

export function correctFile(picture: GradedPicture, label: string): void {
  const text = `correcting ${baseName(picture.name)} to ${label}`;
  useFolderCorrections.setState(({ made }) => ({
    made: [...made, { file: fileKey(picture), label, text }],
    undone: [],
  }));
}

/** Undo and redo reach only the files that are on show. */
export function lastAmong(corrections: readonly Correction[], files: ReadonlySet<string>): Correction | undefined {
  return corrections.findLast(({ file }) => files.has(file));
}

/** Gives the key of the file that it changed. */
export function moveInCorrections(undoes: boolean, files: ReadonlySet<string>): string | undefined {
  const { made, undone } = useFolderCorrections.getState();
  const [from, to] = undoes ? [made, undone] : [undone, made];
  const last = lastAmong(from, files);
  if (!last) return undefined;
  const [less, more] = [from.filter((each) => each !== last), [...to, last]];
  useFolderCorrections.setState(undoes ? { made: less, undone: more } : { made: more, undone: less });
  return last.file;
}

/** Those of the other projects that this tab has had open, by the project's id. */
const setAside = new Map<string, readonly Correction[]>();

/** Closing the tab would lose them. */
export function hasUnsavedCorrections(): boolean {
  return [useFolderCorrections.getState().made, ...setAside.values()].flat().some(({ added }) => !added);
}

/** They were chosen for being wrong, so they train and count in no figure. */
export function addCorrections(scale: Scale, corrected: readonly (GradedPicture & { level: number })[]): void {
  const samples = corrected.flatMap(({ name, source, level }) =>
    typeof source === 'string' ? [] : { name, image: source, level, trainOnly: true },
  );
  const [files, before] = [new Set(corrected.map(fileKey)), new Set(useFolderCorrections.getState().made)];
  enqueue(async (task) => {
    const stored = await saveSamples({ samples, scale, unlabelled: [], orderIsGuess: false }, task);
    const mark = (each: Correction): Correction =>
      before.has(each) && files.has(each.file) ? { ...each, added: true } : each;
    if (stored.left === 0) useFolderCorrections.setState(({ made }) => ({ made: made.map(mark) }));
    return summaryOf(stored);
  });
}

useProject.subscribe(({ project: now }, { project: before }) => {
  if (now.id === before.id) return;
  setAside.set(before.id, useFolderCorrections.getState().made);
  useFolderCorrections.setState({ made: setAside.get(now.id) ?? [], undone: [] });
  setAside.delete(now.id);
});
