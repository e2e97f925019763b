/** Test pictures that are scored after a run: which of them are new to it, and their figures. */
import { evaluate, evaluateInUnit } from '../../ordinal/math/evaluation';
import { sum } from '../../ordinal/math/numbers';
import type { ProjectPicture, Results, Run, TestScores } from './types';
import type { Prediction } from '../../ordinal/math/types';
import { valuesOf } from '../../ordinal/math/units';

/** The test pictures with a level that the run knows, split by whether they are new to it. */
export function testPictures(
  { run, scores }: Results,
  pictures: readonly ProjectPicture[],
): { unseen: ProjectPicture[]; seen: ProjectPicture[] } {
  const rows = new Map(scores.pictureIds.map((id, row) => [id, row]));
  // A subject that was named after the run counts too.
  const used = pictures.filter(({ id }) => scores.test[rows.get(id) ?? -1] === false);
  const hashes = new Set([...(scores.seen?.hashes ?? []), ...used.map(({ hash }) => hash)]);
  const subjects = new Set([...(scores.seen?.subjects ?? []), ...used.flatMap(({ subject }) => subject || [])]);
  const isSeen = ({ id, hash, subject = '' }: ProjectPicture): boolean =>
    hashes.has(hash) || subjects.has(subject) || scores.tested?.[rows.get(id) ?? -1] === false;
  const all = pictures.filter(({ split, levelId = '' }) => split === 'test' && run.levelIds.includes(levelId));
  return { unseen: all.filter((picture) => !isSeen(picture)), seen: all.filter(isSeen) };
}

/** Under the run's own metric. The guess that they are set against comes from its training pictures. */
export function scoreTest(
  { levelIds, scale, report }: Run,
  answers: readonly (ProjectPicture & { prediction: Prediction })[],
): TestScores {
  const truths = answers.map(({ levelId = '' }) => levelIds.indexOf(levelId));
  const values = valuesOf(
    scale,
    answers.map(({ value }, row) => ({ level: truths[row], value })),
  );
  const outcomes = answers.map(({ prediction, subject, hash }, row) => ({
    ...prediction,
    truth: truths[row],
    value: values[row],
    subject: subject || hash,
  }));
  let rest = sum(report.counts) / 2;
  const median = report.counts.findIndex((count) => (rest -= count) < 0);
  const inUnit = evaluateInUnit(outcomes, scale, report.inUnit?.guess);
  return {
    evaluation: { ...evaluate(outcomes, levelIds.length, report.metric, median), ...(inUnit && { inUnit }) },
    pictureIds: answers.map(({ id }) => id),
    truths,
    scores: outcomes.map(({ score }) => score),
  };
}
