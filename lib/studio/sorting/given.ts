/** The levels that a project's pictures have already, and corrections of the model's. */
import { RungError } from '../../ordinal/basics';
import type { Change } from '../project/changes';
import { levelIndex } from '../project/levels';
import { acceptedGuess, hasOwnLabel, rate, UNNAMED, type Places } from '../project/ratings';
import type { Contents, ProjectLevel, ProjectPicture } from '../project/types';
import type { Graded } from './order';

/** On the scale of a run, whose `levelIds` they are. A level that the run does not know gives nothing. */
export function givenLevel(picture: ProjectPicture, places: Places, levelIds: readonly string[]): Graded['given'] {
  const guessId = acceptedGuess(picture, places);
  const levelId = guessId ?? picture.levelId;
  const level = levelId !== undefined && places.has(levelId) ? levelIds.indexOf(levelId) : -1;
  if (level < 0) return undefined;
  if (guessId) return { level, by: 'guess' };
  return hasOwnLabel(picture, places) ? { level, by: 'person' } : { level, by: 'ranking', rank: picture.rank };
}

/** A correction that is a picture's first label marks it as `picked`: it trains, and counts in no figure. */
export function correction(
  { project, pictures }: Contents,
  id: number,
  level: Pick<ProjectLevel, 'id' | 'label'>,
): Change {
  const places = levelIndex(project.levels);
  if (!places.has(level.id))
    throw new RungError(
      'bad-input',
      `The scale no longer has the level “${level.label}”. Train again, and sort again.`,
    );
  const rating = { rater: UNNAMED, levelId: level.id };
  const meant = pictures.filter((picture) => picture.id === id);
  return { pictures: new Map(meant.map((picture) => [id, rate(picture, rating, true, places)])) };
}
