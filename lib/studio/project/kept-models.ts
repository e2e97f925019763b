/** The model files that a project keeps beside its pictures. */
import { backbonesOf } from './backbones';
import type { Project } from './types';

export function keptModels({
  settings,
  adapts,
}: Pick<Project, 'settings' | 'adapts'>): { name: string; hash: string }[] {
  return [...backbonesOf(settings), adapts].flatMap((model) =>
    model?.hash ? [{ name: model.name, hash: model.hash }] : [],
  );
}
