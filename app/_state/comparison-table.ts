/** Comparisons, from a table and to one. */
import { refuse } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import {
  addComparisons,
  itemsOf,
  loadComparisonReader,
  newComparisons,
  type Contents,
  type ProjectComparison,
  type Task,
} from '@/lib/studio';
import { enqueue, type ImportSummary } from './imports';
import { session } from './studio';
import { showView } from './view';

/** A file that cannot be looked into goes to the reader of labels, which says why. */
export function isComparisonTable(file: File): Promise<boolean> {
  return loadComparisonReader().then(
    ({ holdsComparisons }) => holdsComparisons(file),
    () => false,
  );
}

export function addComparisonTable(file: File): void {
  showView('compare');
  async function add({ signal }: Task): Promise<ImportSummary> {
    const items = itemsOf(session.contents);
    if (items.length === 0) refuse(`${file.name} compares pictures that are not here yet. Add them first.`);
    const { comparisons, problems } = await (await loadComparisonReader()).readComparisons(file, items);
    signal.throwIfAborted();
    const freshIn = ({ project }: Contents): ProjectComparison[] => newComparisons(project.comparisons, comparisons);
    const fresh = freshIn(session.contents).length;
    const known = comparisons.length - fresh;
    const what = counted(fresh, 'comparison');
    const step = fresh > 0 ? session.edit(`adding ${what}`, (now) => addComparisons(now, freshIn(now))) : undefined;
    const notes = known > 0 ? [`${counted(known, 'was', 'were')} here already.`] : [];
    return { title: step ? `Added ${what}` : 'No comparison was added', view: 'compare', notes, problems, step };
  }
  enqueue(add, { view: 'compare' });
}
