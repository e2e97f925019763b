/** From chosen files to pictures and labels in the project. */
import { readSamples, type ReadResult, type ReadSettings, type Sample, type Scale } from '@/lib/ordinal';
import { addPictures, applyLabels, filesOfProject, itemsOf, statementsOf, type Added, type Task } from '@/lib/studio';
import { effectOf, summaryOf, withReading } from './import-text';
import { ask, enqueue, type Draft, type ImportSummary } from './imports';
import { session } from './studio';
import { withFrames, withStandIns } from './videos';

const TABLE = /\.(csv|tsv|tab|txt|xls[xm]|jsonl?|ndjson|xml)$/i;
const SIDECAR = /\.xmp$/i;

/** Lets the user settle what the files leave open. A guessed order needs no preview: a notice stays until it is confirmed. */
async function read(files: readonly File[], given: ReadSettings, task: Task): Promise<Draft | undefined> {
  const knownLevels = session.contents.project.levels.flatMap(({ label, aliases = [] }) => [label, ...aliases]);
  const settings = { ...given, knownLevels };
  task.report('Reading files');
  const parsed = await readSamples(files, {
    ...settings,
    signal: task.signal,
    onProgress: ({ done, total }) => task.report('Reading files', done, total),
  });
  const draft = { files, settings, parsed };
  return parsed.questions.some(({ kind }) => kind !== 'order') ? ask('review', draft, task.signal) : draft;
}

/** With `test`, every new picture joins the test set, whatever its folder or its table says. */
async function add(draft: Draft, task: Task, test: boolean): Promise<ImportSummary> {
  const statements = statementsOf(draft.parsed);
  const { rows, problems } = await withFrames(statements.rows, task);
  const added = await addPictures(session, { ...statements, rows }, task, test ? 'test' : undefined);
  const start = (): void =>
    enqueue(async (again) => {
      const corrected = await ask('review', draft, again.signal);
      if (!corrected) return summary;
      if (session.state.getState().undo.at(-1) === added.step) session.move('undo');
      return add(corrected, again, test);
    });
  const retry = added.step && { label: 'Read the labels differently', start };
  const summary = withReading(draft.parsed, {
    ...summaryOf(added, test),
    problems: [...problems, ...added.problems],
    retry,
  });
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
  const draft = await read(files, settings, task);
  const summary = draft && (await add(draft, task, test));
  return (
    summary && {
      ...summary,
      notes: [...(summary.notes ?? []), ...notes],
      problems: [...problems, ...(summary.problems ?? [])],
    }
  );
}

/** Tables and sidecars that come alone are about the pictures that the project has. */
async function readAndApply(given: readonly File[], task: Task): Promise<ImportSummary | undefined> {
  const itemOf = await filesOfProject(session.contents);
  const from = SIDECAR.test(given[0].name) ? 'stars' : 'table';
  const draft = await read([...itemOf.keys(), ...given], { labels: { from }, partial: true }, task);
  if (draft?.parsed.samples.some(({ region }) => region)) return add(draft, task, false);
  const name = given.length === 1 ? given[0].name : `this set of ${given.length} files`;
  const applied = draft && (await applyLabels(session, { name, parsed: draft.parsed }, itemOf, task));
  if (!applied) return undefined;
  return withReading(draft.parsed, {
    title: `${applied.step ? 'Applied: ' : ''}${name} ${effectOf(applied)}`,
    step: applied.step,
  });
}

export function addFiles(files: readonly File[], test = false): void {
  const holdsOnlyLabels =
    files.length > 0 && [TABLE, SIDECAR].some((ending) => files.every(({ name }) => ending.test(name)));
  const start = (): void => enqueue((task) => readAndAdd(files, { labels: { from: 'none' } }, task, test));
  enqueue(
    (task) =>
      holdsOnlyLabels && itemsOf(session.contents).length > 0
        ? readAndApply(files, task)
        : readAndAdd(files, {}, task, test),
    { retry: { label: 'Try without labels', start }, view: test ? 'results' : undefined },
  );
}

/** Pictures that come from the page itself, with their labels. */
export async function addSamples(
  samples: Sample[],
  scale: Scale,
  task: Task,
  unlabelled: ReadResult['unlabelled'] = [],
): Promise<Added> {
  return addPictures(session, statementsOf({ samples, scale, unlabelled, orderIsGuess: false }), task);
}
