/** Tables and sidecars that come alone are about the pictures that the project has. */
import { edit } from '@/app/_state/edits';
import { keptPictures, useProject } from '@/app/_state/project';
import { correctionsFrom, pathsOf, readFiles, type Corrections, type ProjectPicture } from '@/lib/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import { faultsOf } from './faults';
import { newLevelsText, read, withReading } from './read-files';
import { askToRelabel } from './relabelling';
import type { ImportSummary, Task } from './tasks';

const TABLE = /\.(csv|tsv|tab|txt|xls[xm]|jsonl?|ndjson|xml)$/i;
const SIDECAR = /\.xmp$/i;

export function holdsOnlyLabels(files: readonly File[]): boolean {
  return [TABLE, SIDECAR].some((ending) => files.every(({ name }) => ending.test(name)));
}

/** "changes 11 labels, clears 1". */
function effectOf({ changed, cleared, added, others }: Corrections): string {
  const counts = Object.entries({ changes: changed, clears: cleared, adds: added }).filter(
    ([, rows]) => rows.length > 0,
  );
  const parts = counts.map(
    ([verb, { length }], i) => `${verb} ${i === 0 ? counted(length, 'label') : grouped(length)}`,
  );
  if (others > 0)
    parts.push(`sets the subject, split, number, ratings or other columns of ${counted(others, 'picture')}`);
  return parts.join(', ') || 'changes nothing';
}

export async function correctLabels(given: readonly File[], task: Task): Promise<ImportSummary | undefined> {
  const pictures = keptPictures();
  const [paths, blobs] = [pathsOf(pictures), await readFiles(pictures.map(({ hash }) => hash))];
  const ids = new Map<Blob, number>();
  const files = pictures.flatMap(({ id }, i) => {
    const file = blobs[i] && new File([blobs[i]], paths[i]);
    if (file) ids.set(file, id);
    return file ?? [];
  });
  const from = SIDECAR.test(given[0].name) ? 'stars' : 'table';
  const draft = await read([...files, ...given], { labels: { from }, partial: true }, task);
  if (!draft) return undefined;

  // The user may have labelled on while the files were read.
  const now = new Map<number | undefined, ProjectPicture>(keptPictures().map((picture) => [picture.id, picture]));
  const found = correctionsFrom(useProject.getState(), draft.parsed, (image) => now.get(ids.get(image)));
  const what = given.length === 1 ? given[0].name : `This set of ${given.length} files`;
  const title = `${what} ${effectOf(found)}`;
  const rows = [...found.cleared, ...found.changed, ...found.added];
  const text = [draft.parsed.source, 'Pictures that it does not name keep their labels.', ...draft.parsed.notes].join(
    ' ',
  );
  const warning = useProject.getState().project.levels.length > 0 ? newLevelsText(found.newLabels) : undefined;
  const problems = faultsOf(draft.parsed);
  const question = {
    title,
    text,
    warning,
    problems,
    rows,
    source: 'After',
    accept: 'Apply the changes',
    decline: 'Cancel',
  };
  const asks = rows.length > found.added.length || warning !== undefined;
  if (asks && !(await askToRelabel(question, task.signal))) return undefined;
  task.signal.throwIfAborted();
  if (!found.change.pictures?.size) return withReading(draft.parsed, { title });
  edit(`applying ${given.length === 1 ? given[0].name : 'the labels'}`, found.change);
  return withReading(draft.parsed, { title: `Applied: ${title}`, step: useProject.getState().undo.at(-1) });
}
