/** The out-of-sample scores that a model keeps. Its rules, and the answers for lots, rest on them. */
import { spreadOver } from './lists';
import { range } from './numbers';
import type { Report, ValidationScores } from './types';

export const MOST_SCORES = 10_000;

/** The groups get new numbers, so that nothing tells the pictures' order. */
export function validationScoresOf(rows: readonly { score: number; level: number; group: number }[]): ValidationScores {
  const kept = spreadOver(
    rows.toSorted((a, b) => a.score - b.score),
    MOST_SCORES,
  );
  const numbers = new Map([...new Set(kept.map(({ group }) => group))].map((group, number) => [group, number]));
  return {
    scores: kept.map(({ score }) => Number(score.toFixed(4))),
    levels: kept.map(({ level }) => level),
    groups: kept.map(({ group }) => numbers.get(group) as number),
  };
}

/** For a model that has kept none: the answers of its confusion matrix, each spread evenly over its level. */
export function scoresOrConfusion({
  validation,
  report,
}: {
  validation?: ValidationScores;
  report: Report;
}): ValidationScores {
  if (validation) return validation;
  const share = Math.min(1, MOST_SCORES / report.figures.confusion.flat().reduce((all, count) => all + count, 0));
  const rows = report.figures.confusion.flatMap((answers, level) =>
    answers.flatMap((count, answer) =>
      range(Math.round(share * count)).map((i, _, { length }) => ({ score: answer - 0.5 + (i + 0.5) / length, level })),
    ),
  );
  return validationScoresOf(rows.map((row, group) => ({ ...row, group })));
}
