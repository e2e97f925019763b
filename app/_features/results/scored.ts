/** A run's scores, joined to the project's pictures as they are now. */
import { levelOf, type Level } from '@/lib/ordinal';
import type { ProjectPicture, Results } from '@/lib/studio';

export interface Scored {
  picture: ProjectPicture;
  /** Its level when the run was made. */
  truth: number;
  score: number;
  answer: number;
}

/**
 * `judged` are behind the report's figures, and `others` are the rest that it learned from. Every score comes from
 * weights that never saw its picture. Pictures that have been removed since are left out.
 */
export function joinScores(
  { run, scores }: Results,
  pictures: readonly ProjectPicture[],
): { judged: Scored[]; others: Scored[] } {
  const byId = new Map(pictures.map((picture) => [picture.id, picture]));
  const [judged, others]: Scored[][] = [[], []];
  scores.pictureIds.forEach((id, row) => {
    const [picture, score] = [byId.get(id), scores.scores[row]];
    if (!picture || scores.test[row]) return;
    const scored = { picture, truth: scores.truths[row], score, answer: levelOf(score, run.levelIds.length) };
    if (scores.judged[row]) judged.push(scored);
    else if (scores.tested) others.push(scored);
  });
  return { judged, others };
}

/** The wrong answers, by how far the score lies from the label. */
export function worstFirst(scored: readonly Scored[]): Scored[] {
  const gap = ({ score, truth }: Scored): number => Math.abs(score - truth);
  const miss = ({ answer, truth }: Scored): number => Math.abs(answer - truth);
  return scored.filter((each) => miss(each) > 0).sort((a, b) => miss(b) - miss(a) || gap(b) - gap(a));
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

/** Runs of neighbouring levels, few enough to be the rows of a table. On a short scale each is one level. */
export function groupLevels(levels: readonly Level[], most = 12): { label: string; from: number; to: number }[] {
  const size = Math.ceil(levels.length / most);
  return Array.from({ length: Math.ceil(levels.length / size) }, (_, group) => {
    const [from, to] = [group * size, Math.min(levels.length, (group + 1) * size) - 1];
    return { from, to, label: from === to ? levels[from].label : `${levels[from].label} to ${levels[to].label}` };
  });
}
