/** From chosen files to pictures in the project. */
import { undo } from '@/app/_state/edits';
import { keptPictures, useProject } from '@/app/_state/project';
import type { ReadResult, ReadSettings } from '@/lib/ordinal';
import { placeScale } from '@/lib/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { correctLabels, holdsOnlyLabels } from './correct-labels';
import { newLevelsText, read, withReading } from './read-files';
import { review, type Draft } from './review';
import { savePictures, type Stored } from './save-pictures';
import { enqueue, useImport, type ImportSummary, type Task } from './tasks';
import { withFrames, withStandIns } from './videos';

export type ParsedSamples = Pick<ReadResult, 'samples' | 'scale' | 'unlabelled' | 'orderIsGuess'> &
  Partial<Pick<ReadResult, 'paths'>>;

/** With `test`, every picture joins the test set, whatever its folder or its table says. */
export async function saveSamples(parsed: ParsedSamples, task: Task, test = false): Promise<Stored> {
  const { samples, scale, unlabelled, orderIsGuess, paths } = parsed;
  const { change, addsLevels, place } = placeScale(useProject.getState().project, {
    samples,
    scale,
    orderGuessed: orderIsGuess,
  });
  const incoming = [
    ...samples.map(({ level, value, hash, ratings, trainOnly, ...sample }) => ({
      ...sample,
      ...place({ level, value, ratings }),
      ...(trainOnly && { picked: true }),
    })),
    ...unlabelled.map(({ cleared, ...picture }) => picture),
  ].map((picture) => ({ ...picture, path: paths?.get(picture.name), ...(test && { split: 'test' as const }) }));
  const { pictures, problems } = await withFrames(incoming, task);
  const stored = await savePictures(pictures, task, addsLevels ? change : undefined);
  return { ...stored, problems: [...problems, ...stored.problems] };
}

export function summaryOf(stored: Stored, test = false): ImportSummary {
  const { added, unlabelled, labelled, relabelled, kept, known, copies, left, problems, step } = stored;
  const notes = [
    unlabelled > 0 && `${grouped(unlabelled)} ${unlabelled === 1 ? 'has' : 'have'} no label yet.`,
    known > 0 &&
      `${grouped(known)} ${known === 1 ? 'was' : 'were'} here already${test ? ', and did not join the test set' : ''}.`,
    labelled > 0 && `${counted(labelled, 'picture')} that had no label got one.`,
    relabelled > 0 && `${counted(relabelled, 'picture')} took the label from these files.`,
    kept > 0 && `${counted(kept, 'picture')} kept the project’s label, though these files give another.`,
    copies > 0 &&
      `${counted(copies, 'exact copy', 'exact copies')} among the files ${copies === 1 ? 'was' : 'were'} left out.`,
    left > 0 && `${grouped(left)} ${left === 1 ? 'was' : 'were'} not reached. Add the same files again to go on.`,
  ];
  const title = added > 0 ? `Added ${counted(added, 'picture')}` : 'No picture was added';
  return { title, notes: notes.filter((note) => note !== false), problems, step };
}

async function add(draft: Draft | undefined, task: Task, test: boolean): Promise<ImportSummary | undefined> {
  if (!draft) return undefined;
  const before = useProject.getState().project.levels;
  const stored = await saveSamples(draft.parsed, task, test);
  const used = new Set(keptPictures().map(({ levelId }) => levelId));
  const fresh = useProject
    .getState()
    .project.levels.filter(({ id }) => used.has(id) && !before.some((old) => old.id === id));
  const { notes = [], ...counts } = summaryOf(stored, test);
  const news = before.length > 0 ? newLevelsText(fresh.map(({ label }) => label)) : undefined;
  const start = (): void =>
    enqueue(async (again) => {
      const corrected = await review(draft, again.signal);
      if (!corrected) return summary;
      if (useProject.getState().undo.at(-1) === stored.step) undo();
      return add(corrected, again, test);
    });
  const retry = stored.step && { label: 'Read the labels differently', start };
  const summary: ImportSummary = withReading(draft.parsed, { ...counts, notes: notes.concat(news ?? []), retry });
  return summary;
}

async function readAndAdd(
  given: readonly File[],
  settings: ReadSettings,
  task: Task,
  test: boolean,
): Promise<ImportSummary | undefined> {
  const { files, problems, notes } = await withStandIns(given, task);
  if (files.length === 0 && problems.length > 0) return { title: 'No picture was added', problems };
  const summary = await add(await read(files, settings, task), task, test);
  return (
    summary && {
      ...summary,
      notes: [...(summary.notes ?? []), ...notes],
      problems: [...problems, ...(summary.problems ?? [])],
    }
  );
}

export function addFiles(files: readonly File[], test = false): void {
  useImport.setState({ test });
  const start = (): void => enqueue((task) => readAndAdd(files, { labels: { from: 'none' } }, task, test));
  enqueue(
    async (task) =>
      files.length > 0 && holdsOnlyLabels(files) && keptPictures().length > 0
        ? correctLabels(files, task)
        : readAndAdd(files, {}, task, test),
    { label: 'Try without labels', start },
  );
}
