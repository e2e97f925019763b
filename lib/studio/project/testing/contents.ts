import { evaluate } from '../../../ordinal';
import { parseLevel, type Report } from '../../../ordinal/basics';
import { applyChange, blankProject, type Edit } from '../changes';
import { countLabels, itemsOf, labelText } from '../labels';
import { planRun, runOf, scoresOf } from '../plan';
import type { Contents, FinishedRun, Item, Rating } from '../records';

/** An item's fields, with its ratings as text: `low`, `Ann=low`, `18–64@33`, `settlement=low`, `ranking=low`, `model=low`. */
type Spec = string | (Partial<Omit<Item, 'ratings'>> & { said?: string });

function ratingOf(text: string): Rating {
  const [, who = '', levelId, number] = /^(?:(\w+)=)?(.*?)(?:@([\d.]+))?$/.exec(text);
  const value = number && { value: Number(number) };
  if (who === 'ranking' || who === 'settlement') return { by: who, levelId };
  return who === 'model' ? { by: who, rater: '', levelId } : { by: 'rater', rater: who, levelId, ...value };
}

/** A project whose levels' ids are their labels, and whose pictures are named 0.jpg, 1.jpg and so on. */
export function projectOn(labels: readonly string[], ...specs: Spec[]): Contents {
  const items = specs.map((spec, id) => {
    const { said = '', ...fields } = typeof spec === 'string' ? { said: spec } : spec;
    return { id, hash: `h${id}`, name: `${id}.jpg`, ratings: said.split(' ').filter(Boolean).map(ratingOf), ...fields };
  });
  const levels = labels.map((label) => ({ ...parseLevel(label), id: label }));
  return { project: { ...blankProject('P', 'p').project, levels, lastItemId: items.length }, items, runs: [] };
}

export const contentsWith = (...specs: Spec[]) => projectOn(['low', 'mid', 'high'], ...specs);

/** With one picture for each level. */
export const oneEach = (...labels: string[]) => projectOn(labels, ...labels);

export const edited = (contents: Contents, ...edits: Edit[]) =>
  edits.reduce((now, edit) => applyChange(now, edit(now)), contents);

/** `-` stands for none. */
export const labelsOf = (contents: Contents) =>
  itemsOf(contents)
    .map(({ label }) => (label ? labelText(contents.project, label) : '-'))
    .join(', ');

export const levelNames = ({ project }: Contents) => project.levels.map(({ label }) => label).join(', ');

export const idOf = ({ project }: Contents, name: string) => project.levels.find(({ label }) => label === name).id;

/** The results of a run on the project as it is, whose score for each picture is its label's level. */
export function resultsOn(contents: Contents, outcomes: object[] = []): FinishedRun {
  const plan = planRun(contents);
  const answers = plan.inputs.map(({ level }) => ({ truth: level, level, interval: { low: level, high: level } }));
  const figures = evaluate(answers, plan.levelIds.length);
  const report: Report = {
    ...figures,
    ...({ metric: 'mae', effort: 'quick', stage: 'quick', method: 'optimistic', seed: 0, seconds: 1 } as const),
    ...{ curve: [], learningCurve: [], notes: [] },
    counts: countLabels(contents.project, itemsOf(contents)),
    ...(plan.inputs.some(({ split }) => split === 'test') && { test: figures }),
  };
  const scores = plan.inputs.map(({ level, split }, i) => ({
    score: level,
    judged: split !== 'test',
    tested: split === 'test' || undefined,
    ...outcomes[i],
  }));
  const details = { scores, problems: [], computed: 0 };
  return { run: runOf(plan, { report, details }, 1), scores: scoresOf(plan, details), model: new Blob(['a model']) };
}
