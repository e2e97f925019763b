/** Levels from cuts through a ranking. A cut is the number of pictures below it. */
import { best, range, rank, refuse } from '../../ordinal/basics';
import { applyChange, blankProject, type Change } from './changes';
import { isOwnLabel, itemsOf, type LabelledItem } from './labels';
import { addLevel, scaleOf, withIds } from './levels';
import { editRatings } from './ratings';
import type { Contents, ProjectLevel } from './records';

/** `equalCuts(10, 3)` is `[3, 7]`. */
export function equalCuts(pictures: number, levels: number): number[] {
  return range(levels - 1).map((cut) => Math.round(((cut + 1) * pictures) / levels));
}

/** `moveNearestCut([3, 7], 6)` is `[3, 6]`. */
export function moveNearestCut(cuts: readonly number[], place: number): number[] {
  return cuts
    .with(
      best(range(cuts.length), (cut) => Math.abs(cuts[cut] - place)),
      place,
    )
    .sort((a, b) => a - b);
}

/** People's labels, and the model's accepted guesses, are on the present scale. So the cuts must keep it. */
export function keepsScale(items: readonly LabelledItem[]): boolean {
  return items.some(({ label, guess }) => isOwnLabel(label) || guess !== undefined);
}

function levelsNamed(contents: Contents, names: readonly string[]): ProjectLevel[] {
  const { project } = contents;
  if (names.join('\n') === project.levels.map(({ label }) => label).join('\n')) return project.levels;
  if (keepsScale(itemsOf(contents))) refuse('Pictures have labels on the present scale, so the cuts must keep it.');
  const all = names.reduce((made, name) => applyChange(made, addLevel(made, name)), blankProject('', ''));
  return withIds(project, scaleOf(all.project).levels);
}

/** `ranked` has the items' ids, the lowest first. Those with a label of their own keep it, and test pictures get none. */
export function cutIntoLevels(
  contents: Contents,
  ranked: readonly number[],
  cuts: readonly number[],
  names: readonly string[],
): Change {
  const { project } = contents;
  const levels = levelsNamed(contents, names);
  const places = new Map(ranked.map((id, place) => [id, place]));
  const change = editRatings(itemsOf(contents), ({ id, ratings, label, split }) => {
    const place = places.get(id);
    if (place === undefined || isOwnLabel(label) || split === 'test') return false;
    const kept = ratings.filter(({ by }) => by !== 'ranking');
    return [...kept, { by: 'ranking', levelId: levels[rank(cuts, place)].id, rank: place }];
  });
  const scale = levels !== project.levels && { levels, unit: undefined, orderGuessed: false };
  const fields = { comparedAtCut: project.comparisons.length, cuts: { ...project.cuts, names: undefined } };
  return { ...change, project: { ...fields, ...scale } };
}

/** How many comparisons are newer than the labels that the cuts gave. */
export function comparedSinceCut(contents: Contents): number {
  const { comparisons, comparedAtCut = comparisons.length } = contents.project;
  return itemsOf(contents).some(({ label }) => label?.by === 'ranking') ? comparisons.length - comparedAtCut : 0;
}
