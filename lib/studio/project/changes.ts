/** An edit as data. It names only what it alters, so the edits of two tabs merge instead of overwriting each other. */
import type { Contents, Project, ProjectPicture } from './types';

export type PictureFields = Partial<Omit<ProjectPicture, 'id' | 'hash'>>;

export interface Change {
  /** The fields to set. It runs again on the stored project, which another tab may have altered. */
  readonly project?: (project: Project) => Partial<Omit<Project, 'id'>>;
  /** The fields to set, by picture id. A field given as undefined is cleared. */
  readonly pictures?: ReadonlyMap<number, PictureFields>;
}

export function setOnPictures(ids: Iterable<number>, fields: PictureFields): Change {
  return { pictures: new Map(Array.from(ids, (id) => [id, fields])) };
}

export function applyChange({ project, pictures }: Contents, change: Change): Contents {
  const edits = change.pictures;
  return {
    project: change.project ? { ...project, ...change.project(project) } : project,
    pictures: edits?.size
      ? pictures.map((picture) => (edits.has(picture.id) ? { ...picture, ...edits.get(picture.id) } : picture))
      : pictures,
  };
}

function formerValues<T extends object>(source: T, fields: Partial<T>): Partial<T> {
  return Object.fromEntries(Object.keys(fields).map((key) => [key, source[key as keyof T]])) as Partial<T>;
}

/** The change that undoes `change`, given the contents from before it. */
export function invertChange({ project, pictures }: Contents, change: Change): Change {
  const former = change.project && formerValues(project, change.project(project));
  const edits = new Map<number, PictureFields>();
  for (const picture of change.pictures ? pictures : []) {
    const fields = change.pictures?.get(picture.id);
    if (fields) edits.set(picture.id, formerValues(picture, fields));
  }
  return { project: former && (() => former), pictures: edits };
}
