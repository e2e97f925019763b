/** What an import did, in words. */
import type { Problem, ReadResult } from '@/lib/ordinal';
import { quote } from '@/lib/ordinal/basics';
import { counted, grouped, labelSpread } from '@/lib/ordinal/wording';
import { hasBoxes, placerOf, placeScale, type Added, type Brought, type Difference } from '@/lib/studio';
import type { ImportSummary } from './imports';
import { session } from './studio';

const MOST_NAMED = 8;

/** The problems to list. Questions are asked, and a picture with no label is just work still to do. */
export function faultsOf({ problems }: ReadResult): Problem[] {
  return problems.filter(({ question, blank }) => !question && !blank);
}

export function newLevelsText(labels: readonly string[]): string | undefined {
  if (labels.length === 0) return undefined;
  const named = labels.slice(0, MOST_NAMED).map((label) => `“${label}”`);
  return `New on the scale: ${named.join(', ')}${labels.length > MOST_NAMED ? ' and more' : ''}.`;
}

/** "changes 11 labels, clears 1". */
export function effectOf({ differences, labelled, filled }: Brought): string {
  const count = (kind: Difference['kind']): number => differences.filter((each) => each.kind === kind).length;
  const counts = Object.entries({ changes: count('changed'), clears: count('cleared'), adds: labelled });
  const parts = counts
    .filter(([, number]) => number > 0)
    .map(([verb, number], i) => `${verb} ${i === 0 ? counted(number, 'label') : grouped(number)}`);
  const others = filled + count('other');
  if (others > 0) parts.push(`adds a rating or other details to ${counted(others, 'picture')}`);
  return parts.join(', ') || 'changes nothing';
}

export function summaryOf(result: Added, test = false): ImportSummary {
  const { added, boxes, unlabelled, labelled, changed, kept, known, copies, left, problems, newLabels, step } = result;
  const isOfBoxes = hasBoxes(session.contents);
  const notes = [
    boxes > 0 && `${counted(boxes, 'box was', 'boxes were')} added.`,
    unlabelled > 0 && `${counted(unlabelled, 'has', 'have')} no ${isOfBoxes ? 'box yet' : 'label yet'}.`,
    isOfBoxes &&
      boxes === 0 &&
      added > unlabelled &&
      'This project grades boxes, so the labels of whole pictures are set aside.',
    known > 0 && `${counted(known, 'was', 'were')} here already${test ? ', and did not join the test set' : ''}.`,
    labelled > 0 && `${counted(labelled, 'picture')} that had no label got one.`,
    changed > 0 && `${counted(changed, 'picture')} took the label from these files.`,
    kept > 0 && `${counted(kept, 'picture')} kept the project’s label, though these files give another.`,
    copies > 0 && `${counted(copies, 'exact copy among the files was', 'exact copies among the files were')} left out.`,
    left > 0 && `${counted(left, 'was', 'were')} not reached. Add the same files again to go on.`,
    newLevelsText(newLabels),
  ];
  return {
    title: added > 0 ? `Added ${counted(added, 'picture')}` : 'No picture was added',
    tone: left > 0 ? 'warning' : undefined,
    view: test ? 'results' : isOfBoxes ? 'boxes' : undefined,
    notes: notes.filter((note) => typeof note === 'string'),
    problems,
    step,
  };
}

/** Adds where the labels came from, and how they are spread on the project's own levels. */
export function withReading(parsed: ReadResult, summary: ImportSummary): ImportSummary {
  const { scale, place } = placeScale(session.contents.project, parsed.scale, false);
  const placeOf = placerOf(scale);
  const subjects = parsed.tables.flatMap(({ columns, subjectColumn }) => columns[subjectColumn ?? -1] ?? []);
  const source = parsed.source + (subjects.length > 0 ? ` The subjects come from ${quote(subjects[0])}.` : '');
  return {
    ...summary,
    reading: {
      source,
      bars: labelSpread(
        scale,
        parsed.samples.flatMap((sample) => placeOf(place(sample)) ?? []),
      ),
    },
    notes: [...(summary.notes ?? []), ...parsed.notes],
    problems: [...faultsOf(parsed), ...(summary.problems ?? [])],
  };
}
