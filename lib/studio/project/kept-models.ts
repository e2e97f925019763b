/** The model files that a project keeps beside its pictures. */
import type { Project } from './types';

export function keptModels({
  settings,
  adapts,
}: Pick<Project, 'settings' | 'adapts'>): { name: string; hash: string }[] {
  return [settings.base, adapts].flatMap((model) => (model?.hash ? [{ name: model.name, hash: model.hash }] : []));
}
