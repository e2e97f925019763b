/** A run's scores, joined to the project's items as they are now. Each is from weights that never saw its item. */
import { levelOf, valuesOf, type ScoredSample } from '../../ordinal/basics';
import type { OutOfSample } from '../../ordinal/formats';
import { soleRater, type LabelledItem } from './labels';
import type { ProjectLevel, Results } from './records';

/** Its `truth` is its level when the run was made. */
export interface ScoredItem extends ScoredSample {
  item: LabelledItem;
}

/** `validation` are behind the report's figures, and `others` are the rest that it learned from. */
export function joinScores(
  { run, scores }: Results,
  items: readonly LabelledItem[],
): Record<'validation' | 'test' | 'others', ScoredItem[]> {
  const byId = new Map(items.map((item) => [item.id, item]));
  const joined: ReturnType<typeof joinScores> = { validation: [], test: [], others: [] };
  const values = valuesOf(run.scale, scores.inputs);
  scores.inputs.forEach(({ id, level, split, outcome }, row) => {
    const item = byId.get(id);
    if (!item || !outcome || (split === 'test' && !outcome.tested)) return;
    const { score, estimate, scene, judged } = outcome;
    joined[judged ? 'validation' : split === 'test' ? 'test' : 'others'].push({
      item,
      truth: level,
      score,
      answer: levelOf(score, run.levelIds.length),
      value: values[row],
      estimate,
      subject: item.subject ?? scene ?? item.hash,
      columns: soleRater(item) ? { rater: soleRater(item), ...item.columns } : item.columns,
    });
  });
  return joined;
}

/** What a run says of one item. */
export interface ItemAnswer {
  score: number;
  /** On the run's scale. */
  level: number;
  /** Near-identical pictures share one. It counts from 1. */
  burst?: number;
}

export interface RunAnswers {
  byItem: ReadonlyMap<number, ItemAnswer>;
  /** For each of the project's levels, the run's, or −1. */
  levels: readonly number[];
}

export function answersOf({ run, scores }: Results, levels: readonly ProjectLevel[]): RunAnswers {
  const outcomes = scores.inputs.flatMap(({ id, outcome }) => (outcome ? { id, ...outcome } : []));
  const all: { id: number; score: number; scene?: number }[] = [...(run.test?.scores ?? []), ...outcomes];
  const answers = all.map(({ id, score, scene }): [number, ItemAnswer] => [
    id,
    { score, level: levelOf(score, run.levelIds.length), burst: scene === undefined ? undefined : scene + 1 },
  ]);
  return { byItem: new Map(answers), levels: levels.map(({ id }) => run.levelIds.indexOf(id)) };
}

/** How far the answer lies from the label as it is now, in levels. */
export function disagreementOf(
  { id, label }: LabelledItem,
  answers?: RunAnswers,
  by: 'level' | 'score' = 'level',
): number | undefined {
  const answer = answers?.byItem.get(id);
  const level = answers?.levels[label?.level ?? -1] ?? -1;
  return answer && level >= 0 ? Math.abs(answer[by] - level) : undefined;
}

/** Every answer of the run's that came from weights that never saw its item. */
export function outOfSampleOf(results: Results, items: readonly LabelledItem[]): OutOfSample[] {
  const { validation, test, others } = joinScores(results, items);
  return Object.entries({ validation, test, training: others }).flatMap(([role, scored]) =>
    scored.map((each) => ({ ...each, name: each.item.name, role: role as OutOfSample['role'] })),
  );
}
