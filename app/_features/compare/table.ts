/** Comparisons, from a table and to one. */
import { create } from 'zustand';
import { downloadCsv } from '@/app/_features/studio/download-csv';
import { edit } from '@/app/_state/edits';
import { attempt } from '@/app/_state/notices';
import { keptPictures, onProjectOpened, projectSignal, useProject, type Step } from '@/app/_state/project';
import { showView } from '@/app/_state/view';
import type { Problem } from '@/lib/ordinal';
import { counted, grouped } from '@/lib/ordinal/wording';
import { addComparisons, comparisonTable, loadComparisonReader, newComparisons } from '@/lib/studio';
import { fileName } from '@/lib/ui/download';

/** What the last table brought. `step` undoes that. */
export const useTableSummary = create<{ title?: string; note?: string; problems: Problem[]; step?: Step }>(() => ({
  problems: [],
}));

export function dismissTableSummary(): void {
  useTableSummary.setState({ problems: [] }, true);
}

/** A file that cannot be looked into goes to the reader of labels, which says why. */
export function isComparisonTable(file: File): Promise<boolean> {
  return loadComparisonReader().then(
    ({ holdsComparisons }) => holdsComparisons(file),
    () => false,
  );
}

export function addComparisonTable(file: File): Promise<void> {
  showView('compare');
  const left = projectSignal();
  return attempt(async () => {
    if (keptPictures().length === 0)
      throw new Error(`${file.name} compares pictures that are not here yet. Add them first.`);
    const { comparisons, problems } = await (await loadComparisonReader()).readComparisons(file, keptPictures());
    if (left.aborted) return;
    const { project } = useProject.getState();
    const fresh = newComparisons(project.comparisons ?? [], comparisons);
    const [what, known] = [counted(fresh.length, 'comparison'), comparisons.length - fresh.length];
    if (fresh.length > 0) edit(`adding ${what}`, addComparisons(project, fresh));
    useTableSummary.setState(
      {
        title: fresh.length > 0 ? `Added ${what}` : 'No comparison was added',
        note: known > 0 ? `${grouped(known)} ${known === 1 ? 'was' : 'were'} here already.` : undefined,
        problems,
        step: fresh.length > 0 ? useProject.getState().undo.at(-1) : undefined,
      },
      true,
    );
  });
}

export async function downloadComparisons(): Promise<void> {
  const { project } = useProject.getState();
  await downloadCsv(comparisonTable({ project, pictures: keptPictures() }), fileName(project.name, '-comparisons.csv'));
}

onProjectOpened(dismissTableSummary);
