/** From chosen files to pictures in the project. */
import { edit, undo } from '@/app/_state/edits';
import { keptPictures, useProject } from '@/app/_state/project';
import { readSamples, type ReadResult, type ReadSettings } from '@/lib/ordinal';
import { placeScale, readFiles, type PictureFields, type Placement } from '@/lib/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { review, type Draft } from './review';
import { savePictures, type Stored } from './save-pictures';
import { enqueue, type ImportSummary, type Task } from './tasks';

export type ParsedSamples = Pick<ReadResult, 'samples' | 'scale' | 'unlabelled' | 'orderIsGuess'>;

const TABLE = /\.(csv|tsv|txt|xlsx|json|jsonl|ndjson)$/i;

function placementOf({ samples, scale, orderIsGuess }: ParsedSamples): Placement {
  return placeScale(useProject.getState().project, { samples, scale, orderGuessed: orderIsGuess });
}

/** With `test`, every picture joins the test set, whatever its folder or its table says. */
export function saveSamples(parsed: ParsedSamples, task: Task, test = false): Promise<Stored> {
  const { change, addsLevels, place } = placementOf(parsed);
  const incoming = [
    ...parsed.samples.map(({ level, value, hash, ...sample }) => ({ ...sample, ...place({ level, value }) })),
    ...parsed.unlabelled,
  ];
  const marked = test ? incoming.map((picture) => ({ ...picture, split: 'test' as const })) : incoming;
  return savePictures(marked, task, addsLevels ? change : undefined);
}

export function summaryOf({ added, labelled, known, left, problems }: Stored): ImportSummary {
  const notes = [
    labelled > 0 && `${counted(labelled, 'picture')} that had no label got one.`,
    known > 0 && `${grouped(known)} ${known === 1 ? 'was' : 'were'} here already.`,
    left > 0 && `${grouped(left)} ${left === 1 ? 'was' : 'were'} not reached. Add the same files again to go on.`,
  ];
  const title = added > 0 ? `Added ${counted(added, 'picture')}` : 'No picture was added';
  return { title, notes: notes.filter((note) => note !== false), problems };
}

/** A guessed order needs no preview: the project keeps a notice up until it is confirmed. */
async function read(files: readonly File[], settings: ReadSettings, task: Task): Promise<Draft | undefined> {
  task.report('Reading files');
  const parsed = await readSamples(files, {
    ...settings,
    signal: task.signal,
    onProgress: ({ done, total }) => task.report('Reading files', done, total),
  });
  const draft = { files, settings, parsed };
  return parsed.questions.some(({ kind }) => kind !== 'order') ? review(draft, task.signal) : draft;
}

function withNotes({ notes, problems }: ReadResult, summary: ImportSummary): ImportSummary {
  return {
    ...summary,
    notes: [...(summary.notes ?? []), ...notes],
    problems: [...problems.filter(({ question }) => !question), ...(summary.problems ?? [])],
  };
}

async function add(draft: Draft | undefined, task: Task, test: boolean): Promise<ImportSummary | undefined> {
  if (!draft) return undefined;
  const stored = await saveSamples(draft.parsed, task, test);
  const start = (): void =>
    enqueue(async (again) => {
      const corrected = await review(draft, again.signal);
      if (corrected && useProject.getState().undo.at(-1) === stored.step) undo();
      return add(corrected, again, test);
    });
  const retry = stored.step && { label: 'Read the labels differently', start, while: stored.step };
  return withNotes(draft.parsed, { ...summaryOf(stored), retry });
}

/** Tables that come alone are about the pictures that the project has. */
async function labelFromTables(tables: readonly File[], task: Task): Promise<ImportSummary | undefined> {
  const pictures = keptPictures();
  const blobs = await readFiles(pictures.map(({ hash }) => hash));
  const ids = new Map<Blob, number>();
  const files = pictures.flatMap(({ id, name }, i) => {
    const file = blobs[i] && new File([blobs[i]], name);
    if (file) ids.set(file, id);
    return file ?? [];
  });
  const draft = await read([...files, ...tables], { labels: { from: 'table' } }, task);
  if (!draft) return undefined;
  const { change, place } = placementOf(draft.parsed);
  const labels = new Map<number, PictureFields>();
  for (const { image, subject, split, ...sample } of draft.parsed.samples) {
    const id = ids.get(image);
    if (id !== undefined) labels.set(id, { ...place(sample), ...(subject && { subject }), ...(split && { split }) });
  }
  task.signal.throwIfAborted();
  if (labels.size > 0) edit('labelling', { ...change, pictures: labels });
  return withNotes(draft.parsed, { title: `Labelled ${counted(labels.size, 'picture')} from the table` });
}

export function addFiles(files: readonly File[], test = false): void {
  const start = (): void =>
    enqueue(async (task) => add(await read(files, { labels: { from: 'none' } }, task), task, test));
  enqueue(
    async (task) =>
      files.every(({ name }) => TABLE.test(name)) && keptPictures().length > 0
        ? labelFromTables(files, task)
        : add(await read(files, {}, task), task, test),
    { label: 'Try without labels', start },
  );
}
