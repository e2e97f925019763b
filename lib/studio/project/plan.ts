/** From a project to a run, and from a run's details to what is stored. */
import type { AdaptOptions, TrainOptions } from '../../ordinal';
import { valuesOf, type Comparison, type RunDetails, type Sample } from '../../ordinal/basics';
import { withAdvice } from '../../ordinal/wording';
import { backbonesOf } from './backbones';
import { outcomesOf } from './comparisons';
import { metricOf } from './costs';
import { adaptedBy, levelIndex, sameScale, scaleOf } from './levels';
import type { Contents, Project, Results, Run, RunPlan, RunScores } from './types';

/** All but an `asked` run are quick and do without DINOv2, whatever the settings say. An `automatic` one starts by itself. */
export type RunKind = 'asked' | 'quick' | 'automatic';

function namedComparisons({ comparisons = [] }: Project, samples: RunPlan['samples']): Comparison[] {
  const outcomes = outcomesOf(comparisons, new Map(samples.map(({ pictureId }, row) => [pictureId, row])));
  return outcomes.map(({ higher, lower, tie }) => ({ higher: samples[higher].name, lower: samples[lower].name, tie }));
}

/** Only labelled pictures take part, so the model never learns from its own guesses. */
export function planRun({ project, pictures }: Contents, kind: RunKind = 'asked'): RunPlan {
  const places = levelIndex(project.levels);
  const adapts = adaptedBy(project);
  const samples = pictures.flatMap(({ id, hash, name, levelId, value, subject, split, removed, picked, rankedAs }) => {
    const level = places.get(levelId);
    if (level === undefined || removed) return [];
    // Whoever sets a picture aside to judge by has vouched for it.
    const trainOnly = levelId === rankedAs || (picked === true && (split ?? 'train') === 'train');
    return { hash, name, level, value, subject, split, pictureId: id, ...(trainOnly && { trainOnly }) };
  });
  const { levels } = project;
  const { costLevelIds, extraBackbone, ...chosen } = project.settings;
  const settings = {
    ...chosen,
    metric: metricOf(project) ?? chosen.metric,
    effort: kind === 'asked' ? chosen.effort : 'quick',
    ...(kind === 'asked' && extraBackbone && { extraBackbone }),
  };
  return {
    id: crypto.randomUUID(),
    settings,
    scale: scaleOf(project),
    levelIds: levels.map(({ id }) => id),
    samples,
    ...(samples.some(({ trainOnly }) => trainOnly) && { comparisons: namedComparisons(project, samples) }),
    ...(adapts && { adapts }),
    ...(kind === 'automatic' && { automatic: true }),
  };
}

/** A face or a region may be a small part of its picture, and so needs all of its pixels. */
export function seesWholePictures({ settings, adapts }: RunPlan): boolean {
  return !adapts && settings.backbone !== 'faces' && !settings.region;
}

/** What `train` is given for a plan, once its files have been fetched. Those of its backbones go by their hashes. */
export function trainOptionsOf(
  { settings, scale, comparisons }: RunPlan,
  samples: Sample[],
  files: ReadonlyMap<string, Blob | undefined>,
): TrainOptions {
  const { region, cropped, base, extraBackbone, ...rest } = settings;
  const backbones = Object.fromEntries(backbonesOf(settings).map(({ role, hash }) => [role, files.get(hash)]));
  return {
    ...rest,
    ...(settings.backbone === 'faces' ? { cropped } : { region }),
    ...backbones,
    scale,
    samples,
    comparisons,
  };
}

/** A picture's own number is set aside while its label does not hold it, since `adapt` would prefer the number. */
export function adaptOptionsOf({ settings: { cropped, seed }, scale }: RunPlan, samples: Sample[]): AdaptOptions {
  const values = valuesOf(scale, samples);
  return { cropped, seed, samples: samples.map((sample, i) => ({ ...sample, value: values[i] })) };
}

export function scoresOf(
  { samples, scale }: Pick<RunPlan, 'samples' | 'scale'>,
  details: RunDetails | undefined,
): RunScores {
  const rows = samples.flatMap((sample, i) => {
    const outcome = details?.scores[i];
    return outcome ? [{ ...outcome, sample }] : [];
  });
  const used = rows.flatMap(({ sample }) => (sample.split === 'test' ? [] : [sample]));
  const values = valuesOf(
    scale,
    rows.map(({ sample }) => sample),
  );
  return {
    pictureIds: rows.map(({ sample }) => sample.pictureId),
    truths: rows.map(({ sample }) => sample.level),
    scores: rows.map(({ score }) => score),
    judged: rows.map(({ judged }) => judged),
    test: rows.map(({ sample }) => sample.split === 'test'),
    tested: rows.map(({ tested }) => tested === true),
    values: values.map((value) => value ?? null),
    estimates: rows.map(({ estimate }) => estimate ?? null),
    scenes: rows.map(({ scene }) => scene ?? null),
    seen: {
      hashes: used.map(({ hash }) => hash),
      subjects: [...new Set(used.flatMap(({ subject }) => subject || []))],
    },
    problems: details?.problems ?? [],
  };
}

/** A run of backup version 1 holds no advice, and gets it here. */
export function resultsOf(run: Run, scores: RunScores): Results {
  if (scores.tested) return { run, scores };
  const judged = (_: number, row: number): boolean => scores.judged[row];
  const behind = { scores: scores.scores.filter(judged), truths: scores.truths.filter(judged) };
  return { run: { ...run, report: withAdvice(run.report, run.scale, behind) }, scores };
}

/** Whether the project's levels, their order, names, numbers and unit are still those that the run answers in. */
export function hasScaleOf(project: Project, run: Run): boolean {
  return sameScale(project, run.scale) && project.levels.every(({ id }, k) => id === run.levelIds[k]);
}
