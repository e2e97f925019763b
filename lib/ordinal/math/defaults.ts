/** What a run does where nothing else is asked for: in the library, on the command line and in the studio. */
import type { Augmentation, Backend, Effort, Metric } from './types';

interface Defaults {
  metric: Metric;
  effort: Effort;
  backbone: 'general' | 'faces';
  cropped: boolean;
  augmentation: Augmentation;
  backend: Backend;
  seed: number;
}

export const DEFAULTS: Readonly<Defaults> = {
  metric: 'mae',
  effort: 'standard',
  backbone: 'general',
  cropped: false,
  augmentation: {},
  backend: 'auto',
  seed: 0,
};
