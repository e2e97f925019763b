/** From a project to a run, and from a run's details to what is stored. */
import type { Contents, RunPlan, RunScores } from '../core/project';
import type { RunDetails } from '../core/types';
import { levelIndex, scaleOf } from './levels';

/** Only labelled pictures take part, so a proposal that nobody accepted is never trained on. */
export function planRun({ project, pictures }: Contents): RunPlan {
  const places = levelIndex(project.levels);
  const samples = pictures.flatMap(({ id, levelId, removed, ...sample }) => {
    const level = places.get(levelId);
    return level === undefined || removed ? [] : [{ ...sample, level, pictureId: id }];
  });
  const { settings, levels } = project;
  return { id: crypto.randomUUID(), settings, scale: scaleOf(project), levelIds: levels.map(({ id }) => id), samples };
}

export function scoresOf(samples: RunPlan['samples'], details: RunDetails | undefined): RunScores {
  const rows = samples.flatMap((sample, i) => {
    const outcome = details?.scores[i];
    return outcome ? [{ ...outcome, sample }] : [];
  });
  return {
    pictureIds: rows.map(({ sample }) => sample.pictureId),
    truths: rows.map(({ sample }) => sample.level),
    scores: rows.map(({ score }) => score),
    judged: rows.map(({ judged }) => judged),
    test: rows.map(({ sample }) => sample.split === 'test'),
    problems: details?.problems ?? [],
  };
}
