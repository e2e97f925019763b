/** Whether a run or a test score is out of date: the digests of what it was given, against those of the project now. */
import crc32 from 'crc-32';
import { isLearned } from '../../ordinal/basics';
import { counted } from '../../ordinal/wording';
import { isPicked, itemsOf, remembered, type LabelledItem } from './labels';
import { sameScale } from './levels';
import type { Contents, Project, ProjectLevel, Results, Run, RunInput } from './records';
import { boxedPicturesOf, hasBoxes, sourceOf, teachesFinder } from './boxes';

/** An item as a run is given it. Only labelled ones take part, so the model never learns from its own guesses. */
export function inputOf(item: LabelledItem): RunInput | undefined {
  const { id, hash, label, subject, split, region } = item;
  // Whoever sets a picture aside for validation has vouched for it.
  const trainOnly = label?.by === 'ranking' || (isPicked(item) && (split ?? 'train') === 'train') || undefined;
  return (
    label && { id, hash, level: label.level, value: label.value, subject, split, trainOnly, ...(region && { region }) }
  );
}

/** `levelIds` are those that the input's level counts in. */
function digestOf(
  { hash, region, level, value, subject, split, trainOnly }: RunInput,
  levelIds: readonly string[],
): Digest {
  return {
    label: `${levelIds[level]} ${value}${region ? sourceOf({ hash, region }) : ''}`,
    rest: `${split ?? 'train'} ${trainOnly} ${subject}`,
  };
}

interface Digest {
  label: string;
  rest: string;
}

export function testDigest(inputs: readonly RunInput[], levelIds: readonly string[]): number {
  const tests = inputs.filter(({ split }) => split === 'test');
  return crc32.str(JSON.stringify(tests.map((input) => [input.id, digestOf(input, levelIds)])));
}

export function currentTestDigest(contents: Contents): number {
  const inputs = itemsOf(contents).flatMap((item) => (item.split === 'test' && inputOf(item)) || []);
  return testDigest(
    inputs,
    contents.project.levels.map(({ id }) => id),
  );
}

export function isTestOutOfDate({ test }: Run, contents: Contents): boolean {
  return test !== undefined && test.digest !== currentTestDigest(contents);
}

const digestsOf = remembered(({ run, scores }: Results) => {
  const learned = scores.inputs.filter(isLearned);
  return new Map(learned.map((input) => [input.id, digestOf(input, run.levelIds)]));
});

const digesterOf = remembered((levels: ProjectLevel[]) => {
  const levelIds = levels.map(({ id }) => id);
  return remembered((item: LabelledItem) => {
    const input = inputOf(item);
    return input && isLearned(input) ? digestOf(input, levelIds) : undefined;
  });
});

/**
 * How many of the pictures that a run learns from have been given a label, another or none since this one; and how many
 * `others` have another subject or set. Test pictures teach it nothing.
 */
export function changesSince(results: Results, contents: Contents): { labels: number; others: number } {
  const then = digestsOf(results);
  const digestNow = digesterOf(contents.project.levels);
  const partial = new Map(results.scores.inputs.map((input) => [input.hash, input.partial === true]));
  const pictures = hasBoxes(contents) ? boxedPicturesOf(contents) : [];
  const others = pictures.filter((picture) => partial.get(picture.hash) === teachesFinder(picture)).length;
  const changes = { labels: then.size, others };
  for (const item of itemsOf(contents)) {
    const before = then.get(item.id);
    const now = digestNow(item);
    if (!now) continue;
    if (!before) changes.labels++;
    else if (before.label === now.label) changes.labels--;
    if (before?.label === now.label && before.rest !== now.rest) changes.others++;
  }
  return changes;
}

/** A sentence without its full stop, or nothing if the run is up to date. */
export function changesText(results: Results, contents: Contents): string | undefined {
  const { labels, others } = changesSince(results, contents);
  if (labels > 0) return `${counted(labels, 'label has', 'labels have')} changed since this run`;
  if (others > 0 && hasBoxes(contents))
    return `The details of ${counted(others, 'picture or box', 'pictures or boxes')} have changed since this run`;
  return others > 0 ? `The subject or the set of ${counted(others, 'picture')} has changed since this run` : undefined;
}

/** Whether the project's levels, their order, names, numbers and unit are still those that the run answers in. */
export function hasScaleOf(project: Project, run: Run): boolean {
  return sameScale(project, run.scale) && project.levels.every(({ id }, k) => id === run.levelIds[k]);
}
