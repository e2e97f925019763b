/** A model reads one input with one or more networks, its parts. Its features are theirs, end to end. */
import type { Size } from '../math/types';
import type { Backbone } from './backbone';

export interface Part extends Size {
  readonly backbone: Backbone;
  /** Its features are the mean of its input's and its mirror image's. */
  readonly mirrored: boolean;
  /** For one of our own backbones: its features are its channels' standard deviations, in place of their means. */
  readonly deviations?: boolean;
}
