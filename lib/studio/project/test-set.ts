/** Test pictures that are scored after a run: which of them are new to it, and their figures. */
import type { Prediction } from '../../ordinal/basics';
import { evaluatePredictions } from '../../ordinal/embedding';
import type { ProjectPicture, Results, Run, TestScores } from './types';

/** The test pictures with a level that the run knows, split by whether they are new to it; and those that it `used`. */
export function testPictures(
  { run, scores }: Results,
  pictures: readonly ProjectPicture[],
): { unseen: ProjectPicture[]; seen: ProjectPicture[]; used: ProjectPicture[] } {
  const rows = new Map(scores.pictureIds.map((id, row) => [id, row]));
  // A subject that was named after the run counts too.
  const used = pictures.filter(({ id }) => scores.test[rows.get(id) ?? -1] === false);
  const hashes = new Set([...(scores.seen?.hashes ?? []), ...used.map(({ hash }) => hash)]);
  const subjects = new Set([...(scores.seen?.subjects ?? []), ...used.flatMap(({ subject }) => subject || [])]);
  const isSeen = ({ id, hash, subject = '' }: ProjectPicture): boolean =>
    hashes.has(hash) || subjects.has(subject) || scores.tested?.[rows.get(id) ?? -1] === false;
  const all = pictures.filter(({ split, levelId = '' }) => split === 'test' && run.levelIds.includes(levelId));
  return { unseen: all.filter((picture) => !isSeen(picture)), seen: all.filter(isSeen), used };
}

export function scoreTest(
  run: Run,
  answers: readonly (ProjectPicture & { prediction: Prediction })[],
  copies: readonly ProjectPicture[] = [],
): TestScores {
  const truths = answers.map(({ levelId = '' }) => run.levelIds.indexOf(levelId));
  return {
    evaluation: evaluatePredictions(
      run,
      answers.map((answer, row) => ({ ...answer, level: truths[row] })),
    ),
    pictureIds: answers.map(({ id }) => id),
    truths,
    scores: answers.map(({ prediction }) => prediction.score),
    copyIds: copies.map(({ id }) => id),
  };
}
