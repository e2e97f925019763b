/** What a project saves with its models: a name, a note and a rule. */
import { messageOf, type Model, type ModelChanges, type Rule, type RuleOptions } from '../../ordinal';
import type { Change } from './changes';
import type { Contents, Project, Run } from './records';

export type About = NonNullable<Project['about']>;

export function setAbout({ project }: Contents, fields: About): Change {
  return { project: { about: { ...project.about, ...fields } } };
}

/** In the labels of a run. There is none where the run lacks the rule's level. */
export function ruleOnRun(
  rule: About['rule'],
  { levelIds, scale }: Pick<Run, 'levelIds' | 'scale'>,
): RuleOptions | undefined {
  const level = rule && scale.levels[levelIds.indexOf(rule.levelId)];
  if (!rule || !level) return undefined;
  return { ...(rule.side === 'atLeast' ? { atLeast: level.label } : { atMost: level.label }), maxMiss: rule.maxMiss };
}

export function aboutModel(
  { name, about }: Pick<Project, 'name' | 'about'>,
  run: Pick<Run, 'levelIds' | 'scale'>,
): ModelChanges {
  return { name: about?.name || name, note: about?.note, rule: ruleOnRun(about?.rule, run) };
}

/** The rule, or why this model cannot promise it. */
export function tryRule(
  model: Model,
  options: RuleOptions,
): { rule: Rule; refusal?: undefined } | { rule?: undefined; refusal: string } {
  try {
    return { rule: model.rule(options) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

/** A run's model with all that the project says of it. It shares the model's worker, and is never disposed of. */
export function describedModel(
  model: Model,
  project: Pick<Project, 'name' | 'about'>,
  run: Run,
): { model: Model; refusal?: string } {
  const { name, note, rule: wanted } = aboutModel(project, run);
  const lost = project.about?.rule && 'This run’s scale lacks the level of the rule. Set the rule again.';
  const { rule, refusal } = wanted ? tryRule(model, wanted) : { rule: undefined, refusal: lost };
  const save: Model['save'] = (changes) => model.save({ name, note, rule, ...changes });
  return { model: Object.assign(Object.create(model) as Model, { name, note, savedRule: rule, save }), refusal };
}
