/** The model files that a project keeps: its backbones, and the model that its runs adapt. */
import { distinct } from '../../ordinal/basics';
import type { Change } from './changes';
import type { Contents, Project, Settings } from './records';

const BACKBONE_ROLES = ['base', 'extraBackbone'] as const;
export type BackboneRole = (typeof BACKBONE_ROLES)[number];

/** `seconds` is for one picture on one core of a CPU; see docs/benchmarks.md. */
export const DINO = { hub: 'facebook/dinov2-small', megabytes: 88, seconds: 0.5 } as const;

export function backbonesOf(settings: Settings): { role: BackboneRole; name: string; hash: string }[] {
  return BACKBONE_ROLES.flatMap((role) => (settings[role] ? [{ role, ...settings[role] }] : []));
}

/** About how much longer a first run on so many pictures takes with DINOv2, without a graphics card. Some cores are only threads. */
export function dinoSeconds(pictures: number, cores: number): number {
  return (pictures * DINO.seconds) / Math.max(1, 0.75 * cores);
}

export function withModelFile({ modelFiles }: Project, hash: string | undefined): string[] {
  return hash ? distinct([...modelFiles, hash]) : modelFiles;
}

/** Those that its next run would need. */
export function modelFilesInUse({ settings, adapts }: Omit<Project, 'id'>): { name: string; hash: string }[] {
  return [...backbonesOf(settings), adapts].flatMap((model) =>
    model?.hash ? { name: model.name, hash: model.hash } : [],
  );
}

export function setSettings({ project }: Contents, fields: Partial<Settings>): Change {
  const modelFiles = withModelFile(project, (fields.base ?? fields.extraBackbone)?.hash);
  return { project: { settings: { ...project.settings, ...fields }, modelFiles } };
}
