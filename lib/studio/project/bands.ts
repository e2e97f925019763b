/** Grouping a numeric scale into bands. */
import { RungError } from '../../ordinal/math/errors';
import { clamp, rank } from '../../ordinal/math/numbers';
import type { Contents, ProjectLevel } from './types';
import type { Change } from './changes';
import { checkLevelCount, numbersOf } from './levels';

/** The number behind each labelled picture, by id: its own, its level's, or the middle of its level's range. */
function pictureNumbers({ project, pictures }: Contents): Map<number, number> {
  const middles = new Map(
    project.levels.map(({ id, min, max }) => [id, ((min ?? max ?? NaN) + (max ?? min ?? NaN)) / 2]),
  );
  const labelled = pictures.filter(({ levelId = '', removed }) => middles.has(levelId) && !removed);
  const own = numbersOf(project, labelled);
  const numbers = labelled.map(({ id, levelId = '' }, i) => [id, own[i] ?? middles.get(levelId) ?? NaN] as const);
  return new Map(numbers.filter(([, number]) => !Number.isNaN(number)));
}

/**
 * A new band starts at each cut. Ages from 1 to 90, cut at 18 and 65, make `1–17`, `18–64` and `65–90`.
 * Pictures keep their numbers, so the bands can be cut again.
 */
export function groupIntoBands(contents: Contents, cuts: readonly number[]): Change {
  const numbers = pictureNumbers(contents);
  const sorted = Float64Array.from(numbers.values()).sort();
  // The outer ends are rounded outward, so that a mean such as 3.84615 does not name a band.
  const factor = 10 ** clamp(2 - Math.floor(Math.log10(sorted[sorted.length - 1] - sorted[0])), 0, 12);
  const lowest = Math.floor(sorted[0] * factor + 1e-9) / factor;
  const highest = Math.ceil(sorted[sorted.length - 1] * factor - 1e-9) / factor;
  const starts = [lowest, ...[...new Set(cuts)].sort((a, b) => a - b)];
  if (cuts.length === 0 || !cuts.every((cut) => cut > lowest && cut <= highest)) {
    throw new RungError('bad-input', `Give one or more numbers above ${lowest} and up to ${highest}.`);
  }
  checkLevelCount(starts.length);
  const gap = sorted.every(Number.isInteger) && starts.every(Number.isInteger) ? 1 : 0;
  const levels = starts.map((min, k): ProjectLevel => {
    const max = k + 1 < starts.length ? starts[k + 1] - gap : highest;
    return { id: crypto.randomUUID(), label: min === max ? `${min}` : `${min}–${max}`, min, max };
  });
  return {
    project: () => ({ levels, orderGuessed: false }),
    pictures: new Map([...numbers].map(([id, value]) => [id, { value, levelId: levels[rank(starts, value) - 1].id }])),
  };
}
