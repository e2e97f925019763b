/** The ways in which a picture from another place differs from those that a model learned from. */
import type { Augmentation, Change } from './types';

/** Each change, and the part of `augmentation` that can overrule the data about it. */
export const AUGMENTATION_OF: Readonly<Record<Change, keyof Augmentation>> = {
  darker: 'colour',
  brighter: 'colour',
  warmer: 'colour',
  cooler: 'colour',
  uneven: 'colour',
  blurred: 'sharpness',
  noisy: 'sharpness',
  compressed: 'sharpness',
  further: 'geometry',
  closer: 'geometry',
  stretched: 'geometry',
  tilted: 'geometry',
  unlabelled: 'colour',
};

export const CHANGES = Object.keys(AUGMENTATION_OF) as Change[];

/** The light of a place is that of so many of its pictures. */
export const LIGHT_PICTURES = 32;
