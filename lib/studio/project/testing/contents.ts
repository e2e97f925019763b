import { levelIndex } from '../levels';
import { DEFAULT_SETTINGS, type Contents, type ProjectPicture } from '../types';

const levels = ['low', 'mid', 'high'].map((label) => ({ id: label, label }));

export const places = levelIndex(levels);

/** A project on the scale low, mid, high, whose pictures are named 0.jpg, 1.jpg and so on. */
export function contentsWith(...fields: Partial<ProjectPicture>[]): Contents {
  const pictures = fields.map((own, id) => ({ id, hash: `h${id}`, name: `${id}.jpg`, ...own }));
  return { project: { id: 'p', name: 'P', levels, settings: DEFAULT_SETTINGS }, pictures };
}
