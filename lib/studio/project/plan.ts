/** From a project to the plan of a run, and from that to its model. The studio and the command line both do it here. */
import { loadModel, train, type Model, type TrainOptions } from '../../ordinal';
import { distinct, LIGHT_PICTURES, refuse, spreadOver, type Comparison, type RunDetails } from '../../ordinal/basics';
import { adaptedBy } from './adapting';
import { outcomesOf } from './comparisons';
import { metricOf } from './costs';
import { inputOf } from './digests';
import { itemsOf } from './labels';
import { sameScale, scaleOf } from './levels';
import { backbonesOf } from './model-files';
import type { AdaptedModel, Contents, Project, Run, RunPlan, RunScores } from './records';
import { testOfRun } from './test-set';
import { boxedPicturesOf, hasBoxes, teachesFinder } from './boxes';

/** All but an `asked` run are quick and do without DINOv2, whatever the settings say. An `automatic` one starts by itself. */
export type RunKind = 'asked' | 'quick' | 'automatic';

function namedComparisons({ comparisons }: Project, inputs: RunPlan['inputs']): Comparison[] {
  const outcomes = outcomesOf(comparisons, new Map(inputs.map(({ id }, row) => [id, row])));
  return outcomes.map(({ higher, lower, tie }) => ({ higher: inputs[higher].name, lower: inputs[lower].name, tie }));
}

export function planRun(contents: Contents, kind: RunKind = 'asked'): RunPlan {
  const { project } = contents;
  const pictures = hasBoxes(contents) ? boxedPicturesOf(contents) : [];
  const partial = new Set(pictures.flatMap((picture) => (teachesFinder(picture) ? [] : picture.hash)));
  const inputs = itemsOf(contents).flatMap((item) => {
    const input = inputOf(item);
    return input ? { ...input, name: item.name, ...(partial.has(item.hash) && { partial: true }) } : [];
  });
  const { costLevelIds, extraBackbone, ...chosen } = project.settings;
  return {
    id: crypto.randomUUID(),
    settings: {
      ...chosen,
      metric: metricOf(project) ?? chosen.metric,
      ...(kind === 'asked' ? { extraBackbone } : { effort: 'quick' }),
    },
    scale: scaleOf(project),
    levelIds: project.levels.map(({ id }) => id),
    inputs,
    comparisons: inputs.some(({ trainOnly }) => trainOnly) ? namedComparisons(project, inputs) : undefined,
    background: pictures.flatMap(({ hash, name, subject, split, complete, boxes }) =>
      complete && boxes.length === 0 ? { hash, name, subject, split } : [],
    ),
    unlabelled: spreadOver(
      itemsOf(contents).flatMap(({ hash, label, region, split }) => (label || region || split === 'test' ? [] : hash)),
      LIGHT_PICTURES,
    ),
    adapts: adaptedBy(project),
    automatic: kind === 'automatic' || undefined,
    crashes: 0,
  };
}

/** Gives the files of these hashes, or undefined for one that is gone. */
export type FileReader = (hashes: string[]) => Promise<(Blob | undefined)[]>;

async function adapt(
  { scale, settings }: RunPlan,
  { name, hash }: AdaptedModel,
  read: FileReader,
  { samples, backend, cropped = settings.cropped, seed, signal, onProgress }: TrainOptions,
): Promise<Model> {
  const again = 'Choose it again under Make it yours.';
  const source = hash
    ? ((await read([hash]))[0] ?? refuse(`The file of ${name} is no longer stored. ${again}`))
    : 'age';
  const model = await loadModel(source, { backend, signal });
  try {
    if (!sameScale(model.scale, scale)) refuse(`The scale of ${name} has changed. ${again}`);
    return await model.adapt({
      samples,
      cropped,
      seed,
      signal,
      onProgress: ({ done, total }) =>
        onProgress?.({ stage: 'features', done, total, fraction: done / total, curve: [] }),
    });
  } finally {
    model.dispose();
  }
}

/** Trains a model, or adapts one. `options` overrule the plan's settings, and `copies` are by their photos' hashes. */
export async function runPlan(
  plan: RunPlan,
  read: FileReader,
  options: Partial<TrainOptions> = {},
  copies?: ReadonlyMap<string, Blob>,
): Promise<Model> {
  const { settings, scale, inputs, comparisons, background = [], unlabelled = [], adapts, crashes } = plan;
  const { region, cropped, base, extraBackbone, ...rest } = settings;
  const isOfBoxes = inputs.some((input) => input.region);
  const isOfFaces = settings.backbone === 'faces';
  const hashes = distinct([...inputs, ...background].map(({ hash }) => hash));
  const files = new Map((await read(hashes)).map((file, i) => [hashes[i], file]));
  // A file that is gone is left out like any other that holds no picture.
  const imageOf = (hash: string): Blob => files.get(hash) ?? new Blob([]);
  const samples = inputs.map(({ id, ...input }) => ({
    ...input,
    image: imageOf(input.hash),
    copy: copies?.get(input.hash),
  }));
  const all: TrainOptions = {
    ...rest,
    ...(isOfBoxes ? { backbone: 'general' } : isOfFaces ? { cropped } : { region }),
    background: background.map((each) => ({ ...each, image: imageOf(each.hash) })),
    scale,
    samples,
    comparisons,
    // Only their light counts.
    unlabelled: (await read(unlabelled)).flatMap((image, i) =>
      image ? { image: copies?.get(unlabelled[i]) ?? image } : [],
    ),
    crashes,
  };
  for (const { role, hash } of backbonesOf(settings)) [all[role]] = await read([hash]);
  return adapts ? adapt(plan, adapts, read, { ...all, ...options }) : train({ ...all, ...options });
}

export function scoresOf({ inputs }: RunPlan, details: RunDetails | undefined): RunScores {
  return {
    inputs: inputs.map(({ name, ...input }, i) => ({ ...input, outcome: details?.scores[i] ?? undefined })),
    problems: details?.problems ?? [],
    ...(details?.found && { found: details.found }),
  };
}

/** The record of a run that has ended in this model. */
export function runOf(
  { id, settings, scale, levelIds, automatic, adapts, inputs }: RunPlan,
  { report, details, extraBackbone, faces }: Pick<Model, 'report' | 'details' | 'extraBackbone' | 'faces'>,
  number: number,
): Run {
  return {
    id,
    number,
    finishedAt: Date.now(),
    settings: {
      ...settings,
      // A run that was stopped, or that gained nothing by DINOv2, has none.
      extraBackbone: extraBackbone ? settings.extraBackbone : undefined,
      backbone: faces ? 'faces' : 'general',
    },
    scale,
    levelIds,
    report,
    computed: details?.computed ?? 0,
    automatic,
    adaptedFrom: adapts?.name,
    test: testOfRun(report, inputs, levelIds),
  };
}
