/** A run's scores, joined to the project's pictures as they are now. */
import { levelOf, type ScoredSample } from '../../ordinal/basics';
import type { ProjectPicture, Results } from './types';

/** Its `truth` is its level when the run was made. */
export interface ScoredPicture extends ScoredSample {
  picture: ProjectPicture;
}

/**
 * `judged` are behind the report's figures, and `others` are the rest that it learned from. Every score comes from
 * weights that never saw its picture. Pictures that have been removed since are left out.
 */
export function joinScores(
  { run, scores }: Results,
  pictures: readonly ProjectPicture[],
): { judged: ScoredPicture[]; others: ScoredPicture[] } {
  const byId = new Map(pictures.map((picture) => [picture.id, picture]));
  const [judged, others]: ScoredPicture[][] = [[], []];
  scores.pictureIds.forEach((id, row) => {
    const [picture, score] = [byId.get(id), scores.scores[row]];
    if (!picture || scores.test[row]) return;
    const scored = {
      picture,
      truth: scores.truths[row],
      score,
      answer: levelOf(score, run.levelIds.length),
      value: scores.values?.[row] ?? undefined,
      estimate: scores.estimates?.[row] ?? undefined,
      subject: picture.subject ?? scores.scenes?.[row] ?? picture.hash,
      columns: picture.columns,
    };
    if (scores.judged[row]) judged.push(scored);
    else if (scores.tested) others.push(scored);
  });
  return { judged, others };
}

/** How many labels have been given, altered or taken away since the run. Test pictures teach it nothing. */
export function changesSince({ run, scores }: Results, pictures: readonly ProjectPicture[]): number {
  const then = new Map(
    scores.pictureIds.flatMap((id, row) => (scores.test[row] ? [] : [[id, run.levelIds[scores.truths[row]]] as const])),
  );
  const unreadable = new Set(scores.problems.map(({ file }) => file));
  let changes = 0;
  for (const { id, name, levelId } of pictures.filter(({ split }) => split !== 'test')) {
    if (levelId !== then.get(id) && !unreadable.has(name)) changes++;
    then.delete(id);
  }
  return changes + then.size;
}
