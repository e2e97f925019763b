/** The flags for a rule, and for what is saved with a model. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { loadModel, messageOf, parseLevel, type Model, type RuleOptions, type Scale } from '../lib/ordinal';
import { levelOfRule, placeOn } from '../lib/ordinal/basics';
import { costText, modelTitle, promiseText } from '../lib/ordinal/wording';
import { UsageError } from './errors';

export interface RuleFlags {
  atLeast?: string;
  atMost?: string;
  maxMiss?: number;
}

export interface ModelFlags extends RuleFlags {
  name?: string;
  note?: string;
}

const USUAL_MISS = 0.05;

function shareOf(text: string): number {
  const share = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (share > 0 && share < 1) return share;
  throw new InvalidArgumentError('Give a miss rate above 0 and below 1, such as 0.05 for 5%.');
}

export function addRuleFlags(command: Command): Command {
  return command
    .optionsGroup('A rule:')
    .option('--at-least <label>', 'flag all that have this label or a later one')
    .addOption(new Option('--at-most <label>', 'flag all that have this label or an earlier one').conflicts('atLeast'))
    .option('--max-miss <share>', `the share of those that may be missed (default: ${USUAL_MISS})`, shareOf);
}

export function addModelFlags(command: Command): Command {
  command
    .optionsGroup('Saved with the model:')
    .option('--name <text>', 'its name')
    .option('--note <text>', 'what its users should know');
  return addRuleFlags(command);
}

/** The rule that the flags ask for, with its label as the scale spells it. */
export function ruleOptions({ atLeast, atMost, maxMiss }: RuleFlags, scale: Scale): RuleOptions | undefined {
  const typed = atLeast ?? atMost;
  if (typed === undefined && maxMiss !== undefined) throw new UsageError('--max-miss needs --at-least or --at-most.');
  if (typed === undefined) return undefined;
  const place = placeOn(scale, true)(parseLevel(typed));
  // A number inside a band is no edge at which a rule could cut.
  const label =
    place && (place.value ?? scale.levels[place.level].value) === scale.levels[place.level].value
      ? scale.levels[place.level].label
      : typed;
  const side = atLeast === undefined ? { atMost: label } : { atLeast: label };
  try {
    levelOfRule(scale, side);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  return { ...side, maxMiss: maxMiss ?? USUAL_MISS };
}

/** Runs `work` on the model as the flags change it. */
export async function withChanges(
  model: Model,
  flags: ModelFlags,
  work: (changed: Model) => Promise<void>,
): Promise<void> {
  const { name, note } = flags;
  const { atLeast, atMost } =
    (flags.atLeast ?? flags.atMost) === undefined && flags.maxMiss ? (model.savedRule ?? flags) : flags;
  const rule = ruleOptions({ ...flags, atLeast, atMost }, model.scale);
  if ((name ?? note ?? rule) === undefined) return work(model);
  const changed = await loadModel(await model.save({ name, note, rule }));
  await work(changed).finally(() => changed.dispose());
}

/** What a model says of itself. */
export function aboutLines(model: Pick<Model, 'name' | 'date' | 'note' | 'savedRule'>): string[] {
  const { note, savedRule } = model;
  return [modelTitle(model), note, savedRule && `${promiseText(savedRule)} ${costText(savedRule)}`].flatMap(
    (line) => line || [],
  );
}
