/** Two runs on the pictures that both can answer without having learned from them. */
import { isLearned, levelOf, valuesOf, type Prediction } from '../../ordinal/basics';
import type { Paired } from '../../ordinal/wording';
import { inputOf } from './digests';
import { itemsOf, type LabelledItem } from './labels';
import type { Contents, Results } from './records';
import { levelOnRun } from './test-set';

export type PairedItem = Paired & { item: LabelledItem };

interface Side {
  /** Its validation and test pictures. */
  readonly scored: ReadonlyMap<number, Paired['old']>;
  /** Whether neither the item nor its subject or scene was among those that it learned from. */
  isNew(item: LabelledItem): boolean;
}

type Runs = Record<'old' | 'new', Results>;

export interface RunPairs {
  /** For each run, the items that its model has yet to answer. */
  readonly lacking: Record<'old' | 'new', LabelledItem[]>;
  pairs(answers: Record<'old' | 'new', readonly { id: number; prediction: Prediction }[]>): PairedItem[];
}

/** Labels count as they are now. A scene that either run has found is kept together for both. */
export function pairRuns(runs: Runs, contents: Contents): RunPairs {
  const items = itemsOf(contents);
  const scenes = [runs.new, runs.old].map(
    ({ scores }) => new Map(scores.inputs.map(({ id, outcome }) => [id, outcome?.scene])),
  );
  const keysOf = ({ id, hash, subject }: Pick<LabelledItem, 'id' | 'hash' | 'subject'>): string[] => [
    ...(subject ? [`subject ${subject}`] : []),
    ...scenes.flatMap((byId, run) => (byId.get(id) === undefined ? [] : `scene ${run} ${byId.get(id)}`)),
    hash,
  ];
  function sideOf({ run, scores }: Results): Side {
    const learned = scores.inputs.filter(isLearned);
    const ids = new Set(learned.map(({ id }) => id));
    const taken = new Set([...learned, ...items.filter(({ id }) => ids.has(id))].flatMap(keysOf));
    const scored = scores.inputs.flatMap(({ id, outcome }) => {
      if (!outcome?.judged && !outcome?.tested) return [];
      const { score, estimate } = outcome;
      return [[id, { score, estimate, answer: levelOf(score, run.levelIds.length) }] as const];
    });
    return {
      scored: new Map(scored),
      isNew: (item) => !keysOf(item).some((key) => taken.has(key)) && !run.test?.copyIds.includes(item.id),
    };
  }
  const sides = { old: sideOf(runs.old), new: sideOf(runs.new) };
  const truthOf = ({ label }: LabelledItem): number => levelOnRun(label?.level, contents.project, runs.new.run);
  const shared = items.filter(
    (item) =>
      truthOf(item) >= 0 &&
      !inputOf(item)?.trainOnly &&
      Object.values(sides).every(({ scored, isNew }) => scored.has(item.id) || isNew(item)),
  );
  const lacking = ({ scored }: Side): LabelledItem[] => shared.filter(({ id }) => !scored.has(id));
  return {
    lacking: { old: lacking(sides.old), new: lacking(sides.new) },
    pairs(answers) {
      const [old, now] = (['old', 'new'] as const).map((side) => {
        const given = answers[side].map(
          ({ id, prediction: { score, level, estimate } }) =>
            [id, { score, answer: level, estimate: estimate?.value }] as const,
        );
        return new Map([...sides[side].scored, ...given]);
      });
      return shared.flatMap((item) => {
        const [truth, before, after] = [truthOf(item), old.get(item.id), now.get(item.id)];
        const [value] = valuesOf(runs.new.run.scale, [{ level: truth, value: item.label?.value }]);
        return before && after ? { item, truth, value, subject: keysOf(item)[0], old: before, new: after } : [];
      });
    },
  };
}
