/** Test pictures that are scored after a run: which of them are new to it, and their figures. */
import { isLearned, type Prediction, type Report } from '../../ordinal/basics';
import { evaluatePredictions } from '../../ordinal/embedding';
import { currentTestDigest, testDigest } from './digests';
import { itemsOf, type LabelledItem } from './labels';
import type { Contents, Item, Project, Results, Run, RunInput, TestScores } from './records';

/** The test items with a level that the run knows, split by whether they are new to it; and those that it `used`. */
export function testItems(
  { run, scores }: Results,
  contents: Contents,
): Record<'unseen' | 'seen' | 'used', LabelledItem[]> {
  const items = itemsOf(contents);
  const learned = scores.inputs.filter(isLearned);
  const learnedIds = new Set(learned.map(({ id }) => id));
  const used = items.filter(({ id }) => learnedIds.has(id));
  // A subject that was named after the run counts too.
  const hashes = new Set([...learned, ...used].map(({ hash }) => hash));
  const subjects = new Set<string | undefined>([...learned, ...used].flatMap(({ subject }) => subject || []));
  const leftOut = new Set(scores.inputs.flatMap(({ id, outcome }) => (outcome && !outcome.tested ? id : [])));
  const isSeen = ({ id, hash, subject }: Item): boolean => hashes.has(hash) || subjects.has(subject) || leftOut.has(id);
  const all = items.filter(
    (item) => item.split === 'test' && levelOnRun(item.label?.level, contents.project, run) >= 0,
  );
  return { unseen: all.filter((item) => !isSeen(item)), seen: all.filter(isSeen), used };
}

/** A level of the project on the run's scale, or −1. */
export function levelOnRun(level: number | undefined, { levels }: Project, { levelIds }: Run): number {
  return level === undefined ? -1 : levelIds.indexOf(levels[level].id);
}

/** The test set as the run itself scored it. */
export function testOfRun({ test }: Report, inputs: readonly RunInput[], levelIds: string[]): TestScores | undefined {
  return test && { evaluation: test, digest: testDigest(inputs, levelIds), when: 'run', scores: [], copyIds: [] };
}

/** `contents` are those that the answers' items came from. */
export function scoreTest(
  run: Run,
  contents: Contents,
  answers: readonly (LabelledItem & { prediction: Prediction })[],
  copies: readonly Item[],
): TestScores {
  const samples = answers.map(({ label, ...answer }) => ({
    ...answer,
    level: levelOnRun(label?.level, contents.project, run),
    value: label?.value,
  }));
  return {
    evaluation: evaluatePredictions(run, samples),
    digest: currentTestDigest(contents),
    when: 'later',
    scores: answers.map(({ id, prediction }) => ({ id, score: prediction.score })),
    copyIds: copies.map(({ id }) => id),
  };
}
