/** Grouping a numeric scale into bands. */
import { boundsOf, clamp, groupBy, isRange, rank, refuse, type Level } from '../../ordinal/basics';
import { counted } from '../../ordinal/wording';
import type { Change } from './changes';
import { heirsOf, itemsOf, statedNumber } from './labels';
import { checkLevelCount, numbersProblem, replaceScale } from './levels';
import type { Contents } from './records';

/** A range can be cut only if each of its ratings has an exact number. */
function checkCuts(contents: Contents, cuts: readonly number[]): void {
  const { levels } = contents.project;
  const heirs = heirsOf(contents.project);
  const starts = new Set([...heirs.values()].map(({ min, value }) => min ?? value));
  const vague = itemsOf(contents).flatMap(({ ratings, label }) => {
    const rating = label?.value === undefined && ratings.find(({ by }) => by === label?.by);
    return rating ? (heirs.get(rating.levelId) ?? []) : [];
  });
  for (const [said, { length }] of groupBy(vague, (each) => each)) {
    const [low, high] = boundsOf({ ...said, label: '' });
    const inside = cuts.find((cut) => cut > low && (cut < high || (cut === high && !starts.has(cut))));
    if (inside === undefined) continue;
    const which = `“${levels[said.level].label}” has ${counted(length, 'picture')} with no exact number`;
    refuse(`${which}, so it cannot be cut at ${inside}. Cut where a level starts, or add a table with the numbers.`);
  }
}

function bandLabel(min: number, max: number): string {
  if (min === -Infinity) return `≤${max}`;
  if (max === Infinity) return `${min}+`;
  return min === max ? `${min}` : `${min}${min < 0 ? ' to ' : '–'}${max}`;
}

/**
 * A new band starts at each cut. Ages from 1 to 90, cut at 18 and 65, make `1–17`, `18–64` and `65–90`.
 * Pictures keep their numbers, so the bands can be cut again.
 */
export function groupIntoBands(contents: Contents, cuts: readonly number[]): Change {
  const { project } = contents;
  const bounds = project.levels.map(boundsOf);
  const problem = bounds.flat().some(Number.isNaN) ? 'Give every level a number first.' : numbersProblem(project);
  if (problem) refuse(problem);
  checkCuts(contents, cuts);
  const labelled = itemsOf(contents).filter(({ label }) => label);
  if (labelled.length === 0) refuse('There are no labelled pictures to group. Add or label some first.');
  const sorted = Float64Array.from([...labelled.flatMap((item) => statedNumber(item) ?? []), ...bounds.flat()]).sort();
  const finite = sorted.filter(Number.isFinite);
  // The outer ends are rounded outward, so that a mean such as 3.84615 does not name a band.
  const factor = 10 ** clamp(2 - Math.floor(Math.log10(finite[finite.length - 1] - finite[0])), 0, 12);
  const lowest = Math.floor(sorted[0] * factor + 1e-9) / factor;
  const highest = Math.ceil(sorted[sorted.length - 1] * factor - 1e-9) / factor + 0;
  if (cuts.length === 0 || !cuts.every((cut) => Number.isFinite(cut) && cut > lowest && cut <= highest)) {
    const ends = [lowest > -Infinity && ` above ${lowest}`, highest < Infinity && ` up to ${highest}`];
    refuse(`Give one or more numbers${ends.filter(Boolean).join(' and')}.`);
  }
  const starts = [lowest, ...[...new Set(cuts)].sort((a, b) => a - b)];
  checkLevelCount(starts.length);

  // Whole numbers leave a gap between bands, as `0-9` and `10-19` do. Ranges that touch go on touching.
  const touch = bounds.some(([low], k) => bounds.some(([, high], other) => other !== k && high === low));
  const edges = project.levels.some(isRange) ? bounds.flat().filter(Number.isFinite) : [...finite];
  const gap = !touch && [...edges, ...cuts].every(Number.isInteger) ? 1 : 0;
  const levels = starts.map((min, k): Level => {
    const max = k + 1 < starts.length ? starts[k + 1] - gap : highest;
    return { label: bandLabel(min, max), ...(min > -Infinity && { min }), ...(max < Infinity && { max }) };
  });
  const bandOf = (level: Level): number => Math.max(0, rank(starts, boundsOf(level)[0]) - 1);
  return replaceScale(project, { levels, unit: project.unit }, bandOf);
}
