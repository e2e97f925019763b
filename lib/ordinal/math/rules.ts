/** A cut on the score that keeps a promise about the share of misses. See docs/decisions.md. */
import { refuse } from './errors';
import { groupBy } from './lists';
import { isUnfamiliar } from './novelty';
import { range, rank } from './numbers';
import type { Prediction, Report, Rule, RuleOptions, Scale, ValidationScores, Verdict } from './types';

interface Validated {
  readonly scale: Scale;
  readonly report: Pick<Report, 'method'>;
  readonly validation?: ValidationScores;
}

type Side = Partial<Pick<RuleOptions, 'atLeast' | 'atMost'>>;

/** Such as `at least severe`. */
export function sideText({ atLeast, atMost }: Side): string {
  return atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
}

/** It refuses a label that the scale lacks, and one that would flag every picture. */
export function levelOfRule({ levels }: Scale, { atLeast, atMost }: Side): number {
  if ((atLeast === undefined) === (atMost === undefined))
    refuse('A rule needs one label, as "atLeast" or as "atMost".');
  const labels = levels.map(({ label }) => label);
  const level = labels.indexOf(String(atLeast ?? atMost));
  if (level < 0) refuse(`The model has no label "${atLeast ?? atMost}". Its labels are: ${labels.join(', ')}.`);
  if (level === (atLeast === undefined ? levels.length - 1 : 0))
    refuse(
      `Every picture is ${sideText({ atLeast, atMost })}, so that rule would flag them all. Choose another label.`,
    );
  return level;
}

/**
 * Every cut that the validation scores allow, from the most careful. The `maxMiss` of each is the least that it can
 * promise: a new subject is counted as one more, and as missed. That is a conformal bound, in which each subject counts
 * alike (Lee, Barber and Willett, 2023). It must also hold with each picture counting alike.
 */
export function rulesFor({ scale, report, validation }: Validated, side: Side): Rule[] {
  const level = levelOfRule(scale, side);
  if (!validation)
    refuse('This model is from an earlier release, and lacks the scores that a rule needs. Train or adapt it again.');
  if (report.method === 'optimistic')
    refuse(
      'This model was validated on pictures much like its own, so it can promise nothing. Train it with more subjects or scenes, whose labels were drawn at random.',
    );
  const { scores, levels, groups } = validation;
  const sign = side.atLeast === undefined ? -1 : 1;
  const rows = range(scores.length).sort((a, b) => sign * (scores[a] - scores[b]));
  const wanted = rows.filter((row) => sign * (levels[row] - level) >= 0);
  const others = rows.filter((row) => sign * (levels[row] - level) < 0).map((row) => sign * scores[row]);
  const subjects = groupBy(wanted, (row) => groups[row]);
  const named = sign > 0 ? { atLeast: scale.levels[level].label } : { atMost: scale.levels[level].label };
  const own = wanted.map((row) => sign * scores[row]);
  const below = (sorted: readonly number[], score: number): number => rank(sorted, score - 1e-9);
  let missedSubjects = 0;
  return wanted.map((row, missed) => {
    const maxMiss = (Math.max(missedSubjects, (missed / own.length) * subjects.size) + 1) / (subjects.size + 1);
    missedSubjects += 1 / (subjects.get(groups[row]) as number[]).length;
    // Halfway to the nearest of the others, the cut misses fewer at no cost in false alarms here.
    const cleared = below(others, own[missed]);
    const cut = (own[missed] + (others[cleared - 1] ?? own[missed])) / 2;
    const falseAlarmRate = others.length > 0 ? 1 - cleared / others.length : 0;
    return { ...named, maxMiss, cut: sign * cut, missRate: below(own, cut) / own.length, falseAlarmRate };
  });
}

function checkMaxMiss(maxMiss: number): void {
  if (!(typeof maxMiss === 'number' && maxMiss > 0 && maxMiss < 1))
    refuse(`The miss rate is ${maxMiss}, but must be a share above 0 and below 1, such as 0.05 for 5%.`);
}

/** The cut with the fewest false alarms that keeps the promise. */
export function ruleFor(model: Validated, { maxMiss, ...side }: RuleOptions): Rule {
  checkMaxMiss(maxMiss);
  const rules = rulesFor(model, side);
  const rule = rules.findLast((each) => each.maxMiss <= maxMiss + 1e-12);
  if (rule) return { ...rule, maxMiss };
  const needed = Math.ceil(1 / maxMiss - 1 - 1e-9);
  const had = rules.length > 0 ? Math.round(1 / rules[0].maxMiss) - 1 : 0;
  refuse(
    `To miss at most ${Number((100 * maxMiss).toPrecision(3))}%, the model needs ${needed} validation pictures that are ${sideText(side)}, each of another subject or scene. It has ${had}. Add ${needed - had} more and train again, or allow more misses.`,
  );
}

/** Whether a picture of this true level is one that the rule is meant to flag. */
export function isWanted(scale: Scale, rule: Side, level: number): boolean {
  return rule.atLeast === undefined ? level <= levelOfRule(scale, rule) : level >= levelOfRule(scale, rule);
}

export function verdictOf({ atLeast, cut }: Rule, prediction: Pick<Prediction, 'score' | 'novelty'>): Verdict {
  if (isUnfamiliar(prediction)) return 'unfamiliar';
  return (atLeast === undefined ? prediction.score <= cut : prediction.score >= cut) ? 'yes' : 'no';
}
