/** Grouping a numeric scale into bands. */
import { boundsOf, clamp, groupBy, isRange, mean, rank, refuse } from '../../ordinal/basics';
import { counted } from '../../ordinal/wording';
import type { Change } from './changes';
import { checkLevelCount, numbersOf, numbersProblem } from './levels';
import { withLevelsMoved } from './ratings';
import type { Contents, ProjectLevel } from './types';

/** The number behind each labelled picture, by id: its own, its level's, or the middle of a range that no cut divides. */
function pictureNumbers({ project, pictures }: Contents, cuts: readonly number[]): Map<number, number> {
  const numbers = new Map<number, number>();
  const members = groupBy(
    pictures.filter(({ removed }) => !removed),
    ({ levelId }) => levelId,
  );
  for (const level of project.levels) {
    const [labelled, [low, high]] = [members.get(level.id) ?? [], boundsOf(level)];
    const own = numbersOf(project, labelled);
    const lacking = own.filter((number) => number === undefined).length;
    const startsNext = (cut: number): boolean => project.levels.some((other) => boundsOf(other)[0] === cut);
    const inside = cuts.find((cut) => cut > low && cut <= high && !startsNext(cut));
    if (lacking > 0 && inside !== undefined) {
      const which = `“${level.label}” has ${counted(lacking, 'picture')} with no exact number`;
      refuse(`${which}, so it cannot be cut at ${inside}. Cut where a level starts, or add a table with the numbers.`);
    }
    // An open range has no middle, and its end may be where the next one starts.
    const middle = low === -Infinity ? high - Number(startsNext(high)) : high === Infinity ? low : (low + high) / 2;
    labelled.forEach(({ id }, i) => numbers.set(id, own[i] ?? middle));
  }
  return numbers;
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
  const numbers = pictureNumbers(contents, cuts);
  if (numbers.size === 0) refuse('There are no labelled pictures to group. Add or label some first.');

  const sorted = Float64Array.from([...numbers.values(), ...bounds.flat()]).sort();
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
  const levels = starts.map((min, k): ProjectLevel => {
    const max = k + 1 < starts.length ? starts[k + 1] - gap : highest;
    return {
      id: crypto.randomUUID(),
      label: bandLabel(min, max),
      ...(min > -Infinity && { min }),
      ...(max < Infinity && { max }),
    };
  });
  const bandOf = (value: number): string => levels[Math.max(0, rank(starts, value) - 1)].id;
  const middles = new Map(
    project.levels.map(({ id }, k) => [id, bounds[k][1] === Infinity ? bounds[k][0] : mean(bounds[k])]),
  );
  const change: Change = {
    project: () => ({ levels, orderGuessed: false }),
    pictures: new Map([...numbers].map(([id, value]) => [id, { value, levelId: bandOf(value) }])),
  };
  return withLevelsMoved(contents, change, (id) => (middles.has(id) ? bandOf(middles.get(id) ?? 0) : id));
}
