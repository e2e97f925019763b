/** The backbone files that a project's settings name, and what the extra one costs. */
import type { Settings } from './types';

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
