/** Levels from cuts through a ranking. A cut is the number of pictures below it. */
import { best, range, rank, RungError } from '../../ordinal/basics';
import { applyChange, type Change, type PictureFields } from './changes';
import { addLevel, levelIndex } from './levels';
import { hasOwnLabel } from './ratings';
import type { Contents, ProjectLevel, ProjectPicture } from './types';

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
export function keepsScale({ project, pictures }: Contents): boolean {
  const places = levelIndex(project.levels);
  return pictures.some((picture) => !picture.removed && (hasOwnLabel(picture, places) || places.has(picture.guessId)));
}

function levelsNamed(contents: Contents, names: readonly string[]): ProjectLevel[] {
  const { project } = contents;
  if (names.join('\n') === project.levels.map(({ label }) => label).join('\n')) return project.levels;
  if (keepsScale(contents))
    throw new RungError('bad-input', 'Pictures have labels on the present scale, so the cuts must keep it.');
  const empty: Contents = { project: { ...project, levels: [] }, pictures: [] };
  return names.reduce((made, name) => applyChange(made, addLevel(made.project, name)), empty).project.levels;
}

/** `ranked` has the lowest first. Pictures with a label of their own keep it, and test pictures get none. */
export function cutIntoLevels(
  contents: Contents,
  ranked: readonly ProjectPicture[],
  cuts: readonly number[],
  names: readonly string[],
): Change {
  const [levels, places] = [levelsNamed(contents, names), levelIndex(contents.project.levels)];
  const edits = ranked.flatMap((picture, place): [number, PictureFields][] => {
    if (hasOwnLabel(picture, places) || picture.split === 'test') return [];
    const levelId = levels[rank(cuts, place)].id;
    return [[picture.id, { levelId, rankedAs: levelId, rank: place, value: undefined }]];
  });
  const isNew = levels !== contents.project.levels;
  const comparedAtCut = contents.project.comparisons?.length;
  return {
    pictures: new Map(edits),
    project: () => ({ comparedAtCut, ...(isNew && { levels, unit: undefined, orderGuessed: false }) }),
  };
}

/** How many comparisons are newer than the labels that the cuts gave. */
export function comparedSinceCut({ project: { comparisons = [], comparedAtCut }, pictures }: Contents): number {
  const hasRanked = pictures.some(({ levelId, rankedAs }) => levelId !== undefined && levelId === rankedAs);
  return hasRanked ? comparisons.length - (comparedAtCut ?? comparisons.length) : 0;
}
