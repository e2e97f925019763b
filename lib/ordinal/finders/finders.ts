import type { Device } from '../backends/device';
import { faceFinder, type FaceFinder } from './faces/finder';
import { frameFinder, type Finder, type FinderSpec } from './finder';

/** A worker's finders, which all its models share. */
export interface Finders {
  /** For the calls that are about faces, whatever the model. */
  readonly faces: FaceFinder;
  of(spec: FinderSpec): Finder;
}

/** `models` is the address of the site's models. */
export function findersOn(device: Device | Promise<Device>, models: string): Finders {
  const faces = faceFinder(device, models);
  return { faces, of: ({ view, region }) => (view === 'face' ? faces : frameFinder(region)) };
}
