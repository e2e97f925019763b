/**
 * Brings what earlier releases stored up to today's records, a version at a time. A backup says its version. The
 * database's first schema held records of any of the versions 1 to 6, so those steps only fill in what is absent.
 */
import type { Evaluation, Level } from '../../ordinal/basics';
import { withAdvice } from '../../ordinal/wording';
import { adaptedBy, heirOn } from '../project/adapting';
import { blankProject } from '../project/changes';
import { ownCostsOf } from '../project/costs';
import { currentTestDigest, inputOf } from '../project/digests';
import { finerNumber, itemsOf, labellerOf, placerOf, UNNAMED, type Label, type LabelledItem } from '../project/labels';
import { handOver } from '../project/levels';
import { modelFilesInUse } from '../project/model-files';
import type {
  AdaptedModel,
  Contents,
  Item,
  Project,
  ProjectScale,
  Rating,
  Results,
  Run,
  RunPlan,
  RunScores,
  TestScores,
} from '../project/records';
import { levelOnRun, testItems, testOfRun } from '../project/test-set';

export const VERSION = 7;

/** A picture of the versions 1 to 6, with its label and all that bore on it as fields of its own. */
interface OldPicture extends Omit<Item, 'ratings'> {
  levelId?: string;
  value?: number;
  ratings?: { rater: string; levelId: string }[];
  settled?: boolean;
  picked?: boolean;
  rankedAs?: string;
  rank?: number;
  guessId?: string;
}

type Added = 'modelFiles' | 'lastItemId' | 'lastRunNumber' | 'comparisons' | 'best';
interface OldProject extends Omit<Project, Added | 'adapts' | 'corrections'>, Partial<Pick<Project, Added>> {
  adapts?: AdaptedModel & { former?: ProjectScale & { labels: { pictureId: number; levelId: string }[] } };
  corrections?: { file: string; label: string; added?: boolean }[];
}

type Column<T> = (T | null)[];
interface OldScores extends Pick<RunScores, 'problems'> {
  pictureIds: number[];
  truths: number[];
  scores: number[];
  judged: boolean[];
  test: boolean[];
  tested?: boolean[];
  values?: Column<number>;
  estimates?: Column<number>;
  scenes?: Column<number>;
  seen?: { hashes: string[]; subjects: string[] };
}

interface OldResults {
  run: Omit<Run, 'test'> & {
    test?: Pick<OldScores, 'pictureIds' | 'truths' | 'scores'> & { evaluation: Evaluation; copyIds?: number[] };
  };
  scores: OldScores;
}

/** `highestId` is that of any picture that the project has had, as far as it is known outside these records. */
export interface OldContents {
  project: OldProject;
  pictures: OldPicture[];
  results: OldResults[];
  highestId: number;
}

export type Migrated = Pick<Contents, 'project'> & { items: Item[]; results: Results[] };

/** Version 2 ties own costs to their levels, counts deleted runs, and gives advice with every run. */
function toVersion2({ project, results, ...rest }: OldContents): OldContents {
  const { settings, levels } = project;
  const costLevelIds = settings.costLevelIds ?? (ownCostsOf(settings.metric) && levels.map(({ id }) => id));
  const lastRunNumber = Math.max(project.lastRunNumber ?? 0, ...results.map(({ run }) => run.number));
  const advised = results.map(({ run, scores }) => {
    if (scores.tested) return { run, scores };
    const isJudged = (_: number, row: number): boolean => scores.judged[row];
    const judged = { scores: scores.scores.filter(isJudged), truths: scores.truths.filter(isJudged) };
    // Its other scores may come from weights that saw the picture.
    const trusted = scores.scores.map((score, row) => (scores.judged[row] || scores.test[row] ? score : NaN));
    return {
      run: { ...run, report: withAdvice(run.report, run.scale, judged) },
      scores: { ...scores, scores: trusted, tested: scores.test },
    };
  });
  return { ...rest, project: { ...project, lastRunNumber, settings: { ...settings, costLevelIds } }, results: advised };
}

/** The ratings that give the label that the picture had. */
function ratingsOf(picture: OldPicture, scale: ProjectScale): Rating[] {
  const { levelId = '', value, picked, rankedAs, rank, guessId } = picture;
  const placeOf = (id?: string): number => scale.levels.findIndex((level) => level.id === id);
  const level = placeOf(levelId);
  const isOwn = level >= 0 && levelId !== rankedAs;
  const exact = isOwn ? finerNumber(scale, { level, value }) : undefined;
  const isUnused = value !== undefined && exact === undefined && value !== scale.levels[level]?.value;
  const flag = picked && { picked };
  const said = { ...flag, ...(exact !== undefined && { value }), ...(isUnused && { unusedValue: value }) };
  const votes = (picture.ratings ?? []).filter((rating) => placeOf(rating.levelId) >= 0);
  const guess: Rating[] = guessId && placeOf(guessId) >= 0 ? [{ by: 'model', rater: UNNAMED, levelId: guessId }] : [];
  const withVotes = (fields: (id: string) => object | undefined): Rating[] =>
    votes.map((vote) => ({ by: 'rater', ...vote, ...fields(vote.levelId) }));
  const plain = withVotes(() => flag || undefined);
  const none: Rating[] = votes.length > 0 || isUnused ? [{ by: 'settlement', ...said }] : [];
  const ranking: Rating[] = level >= 0 ? [{ by: 'ranking', levelId, rank }] : [];
  if (!isOwn) return [...plain, ...none, ...ranking, ...guess];
  if (votes.length === 0) return [{ by: 'rater', rater: UNNAMED, levelId, ...said }];

  const labelOf = (ratings: Rating[]): Label | undefined => labellerOf(scale.levels)({ ...picture, ratings }).label;
  const numbered = withVotes((id) => (id === levelId ? said : flag || undefined));
  const same = [plain, numbered].filter((ratings) => !picture.settled && labelOf(ratings)?.level === level);
  if (same.length === 0) return [...plain, { by: 'settlement', levelId, ...said }];
  const whole = same.find((ratings) => exact === undefined || labelOf(ratings)?.value === exact);
  return whole ?? withVotes(() => ({ ...flag, unusedValue: exact }));
}

/** While a project adapts a model, the labels from before are those of its own levels, which the model's replace. */
function withOwnLabels(
  project: Project,
  items: Item[],
  former: NonNullable<OldProject['adapts']>['former'],
): Migrated['project'] {
  if (!former || !adaptedBy(project)) return project;
  const heirOf = (level: Level): number | undefined => heirOn(project, level);
  const levels = handOver({ ...project, levels: former.levels }, project.levels, heirOf);
  const placeOf = placerOf({ levels });
  const ownIds = new Map(former.labels.map(({ pictureId, levelId }) => [pictureId, levelId]));
  for (const { id, ratings } of items) {
    const [rating, ...others] = ratings.filter((each) => each.by === 'rater' || each.by === 'ranking');
    const levelId = ownIds.get(id);
    if (!rating || others.length > 0 || 'value' in rating || !levelId) continue;
    if (placeOf({ levelId })?.level === placeOf(rating)?.level) rating.levelId = levelId;
  }
  return { ...project, levels };
}

/** What the old columns do not say of an input is taken to be as it is now. */
function inputsOf({ run, scores }: OldResults, now: ReadonlyMap<number, LabelledItem>): RunScores['inputs'] {
  const { seen } = scores;
  const current = new Set([...now.values()].map(({ subject }) => subject));
  const formerSubjects = seen?.subjects.filter((subject) => !current.has(subject)) ?? [];
  const seenSubjects = new Set(seen?.subjects);
  let learned = 0;
  const scored = scores.pictureIds.map((id, row) => {
    const item = now.get(id);
    const input = item && inputOf(item);
    const level = scores.truths[row];
    const score = scores.scores[row];
    const isTest = scores.test[row];
    const value = scores.values?.[row] ?? input?.value;
    const keepsSubject = !seen || isTest || (item && (item.subject === undefined || seenSubjects.has(item.subject)));
    const outcome = {
      score,
      judged: scores.judged[row],
      tested: scores.tested?.[row] || undefined,
      scene: scores.scenes?.[row] ?? undefined,
      estimate: scores.estimates?.[row] ?? undefined,
    };
    return {
      id,
      hash: (isTest ? undefined : seen?.hashes[learned++]) ?? item?.hash ?? '',
      level,
      value: finerNumber(run.scale, { level, value }),
      subject: keepsSubject ? item?.subject : formerSubjects.pop(),
      split: isTest ? 'test' : item?.split === 'test' ? undefined : item?.split,
      trainOnly: input?.trainOnly,
      outcome: Number.isNaN(score) ? undefined : outcome,
    } as const;
  });
  const unreadable = new Set(scores.problems.map(({ file }) => file));
  const leftOut = [...now.values()].flatMap((item) => (unreadable.has(item.name) && inputOf(item)) || []);
  return [...scored, ...leftOut.filter(({ level }) => level < run.levelIds.length)].sort((a, b) => a.id - b.id);
}

function resultsOf(old: OldResults, contents: Contents): Results {
  const { test, ...run } = old.run;
  const scores = {
    inputs: inputsOf(old, new Map(itemsOf(contents).map((item) => [item.id, item]))),
    problems: old.scores.problems,
  };
  if (!test) return { run: { ...run, test: testOfRun(run.report, scores.inputs, run.levelIds) }, scores };
  const { evaluation, pictureIds, truths, copyIds } = test;
  const scoredAs = new Map<number, number | undefined>(pictureIds.map((id, row) => [id, truths[row]]));
  const unseen = testItems({ run, scores }, contents).unseen.filter(({ id }) => !copyIds?.includes(id));
  const isCurrent =
    unseen.length === pictureIds.length &&
    unseen.every(({ id, label }) => scoredAs.get(id) === levelOnRun(label?.level, contents.project, run));
  const later: TestScores = {
    evaluation,
    digest: isCurrent ? currentTestDigest(contents) : 0,
    when: copyIds ? 'later' : 'later-unchecked',
    scores: pictureIds.map((id, row) => ({ id, score: test.scores[row] })),
    copyIds: copyIds ?? [],
  };
  return { run: { ...run, test: later }, scores };
}

/** What was left at its default is now for the data to decide. */
function withOpenAugmentation(settings: Project['settings']): Project['settings'] {
  const { mirror, geometry, colour } = settings.augmentation;
  return {
    ...settings,
    augmentation: { ...(!mirror && { mirror }), ...(!geometry && { geometry }), ...(colour && { colour }) },
  };
}

/** Version 7 stores ratings in place of labels, and a run's inputs in place of its columns. */
function toVersion7({ project: old, pictures, results, highestId }: OldContents): Migrated {
  const { adapts, corrections = [], comparisons = [], ...rest } = old;
  const ids = [
    ...pictures.map(({ id }) => id),
    ...comparisons.flatMap(({ left, right }) => [left, right]),
    ...results.flatMap(({ run, scores }) => [...scores.pictureIds, ...(run.test?.pictureIds ?? [])]),
  ];
  const ownScale = adapts?.former && { levels: adapts.former.levels, unit: adapts.former.unit };
  const made: Project = {
    ...blankProject('', old.id).project,
    ...rest,
    settings: withOpenAugmentation(old.settings),
    best: old.best ?? 'high',
    comparisons,
    adapts: adapts && { name: adapts.name, hash: adapts.hash, scale: adapts.scale, ownScale },
    corrections: Object.fromEntries(corrections.map(({ file, ...correction }) => [file, correction])),
    lastItemId: ids.reduce((highest, id) => Math.max(highest, id), highestId),
  };
  const items = pictures.map((picture) => {
    const { levelId, value, settled, picked, rankedAs, rank, guessId, ...item } = picture;
    return { ...item, ratings: ratingsOf(picture, old) };
  });
  const project = {
    ...withOwnLabels(made, items, adapts?.former),
    modelFiles: modelFilesInUse(made).map(({ hash }) => hash),
  };
  return { project, items, results: results.map((each) => resultsOf(each, { project, items, runs: [] })) };
}

/** The versions 3 to 6 only added fields that may be absent. */
export function migrate(version: number, old: OldContents): Migrated {
  return toVersion7(version < 2 ? toVersion2(old) : old);
}

type OldPlan = Omit<RunPlan, 'inputs' | 'crashes'> & {
  samples: (RunPlan['inputs'][number] & { pictureId: number })[];
  crashes?: number;
  quick?: unknown;
};

/** A run that was under way goes on from its checkpoint, and makes its quick model again. */
export function migratePlan({ samples, crashes = 0, quick, ...plan }: OldPlan): RunPlan {
  const inputs = samples.map(({ pictureId, ...sample }) => ({
    ...sample,
    id: pictureId,
    value: finerNumber(plan.scale, sample),
  }));
  return { ...plan, inputs, crashes };
}
