/** Follows objects from frame to frame, so that each keeps its identity and a still one keeps a still box. */
import { matchBoxes, overlapOf } from '../../math/boxes';
import type { Box } from '../../math/types';
import type { Found } from './cells';

/** An object that is being followed stays until its confidence falls below this share of the threshold. */
export const STAYING = 0.6;
/** An object may vanish for this many frames, behind a hand or a blur, and come back as itself. */
const GRACE_FRAMES = 3;
const SAME_OBJECT = 0.2;
/** A box that overlaps the one before by this has not moved, and only leans to the new one. */
const STILL = { overlap: 0.8, lean: 0.2 };

export interface Track {
  readonly id: number;
  box: Box;
  changed: boolean;
  missed: number;
}

function settled(old: Box, seen: Box): Box {
  const lean = (key: keyof Box): number => old[key] + STILL.lean * (seen[key] - old[key]);
  return { x: lean('x'), y: lean('y'), width: lean('width'), height: lean('height') };
}

export class ObjectTracker {
  private tracks: Track[] = [];
  private nextId = 1;

  constructor(private readonly threshold: number) {}

  /** The tracks that are in view. */
  next(found: readonly Found[]): Track[] {
    const { tracks } = this;
    const matches = matchBoxes(
      found.map(({ box }) => box),
      tracks.map(({ box }) => box),
      SAME_OBJECT,
    );
    for (const track of tracks) track.missed++;
    found.forEach(({ box, confidence }, i) => {
      if (matches[i] < 0) {
        if (confidence >= this.threshold) tracks.push({ id: this.nextId++, box, changed: true, missed: 0 });
        return;
      }
      const track = tracks[matches[i]];
      const changed = track.missed > 1 || overlapOf(track.box, box) < STILL.overlap;
      Object.assign(track, { changed, box: changed ? box : settled(track.box, box), missed: 0 });
    });
    this.tracks = tracks.filter(({ missed }) => missed <= GRACE_FRAMES);
    return this.tracks.filter(({ missed }) => missed === 0);
  }
}
