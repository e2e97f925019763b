/** A project's raters: how well they agree, and where they do not. */
import { agreementAmong, type Agreement } from '../../ordinal/wording';
import { hasScaleOf } from './digests';
import { itemsOf, UNNAMED, type LabelledItem } from './labels';
import type { Contents, Results } from './records';
import { answersOf } from './scored';

export interface Disputes {
  /** Not yet settled, the widest gap first. */
  disputed: LabelledItem[];
  settled: LabelledItem[];
}

/** The named ones. */
export function ratersOf(pictures: readonly LabelledItem[]): string[] {
  const names = new Set(pictures.flatMap(({ votes }) => votes.map(({ rater }) => rater)));
  return [...names].filter((rater) => rater !== UNNAMED).sort();
}

function gapOf({ votes }: LabelledItem): number {
  const levels = votes.map(({ level }) => level);
  return Math.max(...levels) - Math.min(...levels);
}

export function agreementOf(contents: Contents, results?: Results): Agreement & Disputes {
  const { levels } = contents.project;
  const answers = results && hasScaleOf(contents.project, results.run) ? answersOf(results, levels).byItem : undefined;
  const items = itemsOf(contents);
  const rated = items.map(({ id, votes, subject, hash }) => {
    const { level, burst } = answers?.get(id) ?? {};
    return { votes, answer: level, subject: subject ?? burst ?? hash };
  });
  const differing = items.filter((item) => gapOf(item) > 0);
  return {
    ...agreementAmong(rated, levels.length),
    disputed: differing.filter(({ label }) => label?.by !== 'settlement').sort((a, b) => gapOf(b) - gapOf(a)),
    settled: differing.filter(({ label }) => label?.by === 'settlement'),
  };
}
