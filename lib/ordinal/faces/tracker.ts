/** Follows faces from frame to frame, so that each keeps its identity and a still face keeps a still box. */
import { clamp, mean } from '../core/numbers';
import type { Source } from '../images/source';
import { blend, overlap, type Face } from './align';
import type { FaceFinder } from './finder';

/** While faces are being followed, new ones are looked for at every so many frames. */
const SEARCH_EVERY = 6;
/** A face may vanish for this many frames, behind a hand or a blur, and come back as itself. */
const GRACE_FRAMES = 3;
/** A move of this share of the face's width is followed at once. A smaller one is mostly noise. */
const REAL_MOVE = 0.08;

export interface Track {
  readonly id: number;
  face: Face;
  missed: number;
}

function settle(old: Face, seen: Face): Face {
  const move = mean(seen.points.map(([x, y], i) => Math.hypot(x - old.points[i][0], y - old.points[i][1])));
  const trust = clamp(move / (REAL_MOVE * seen.box.width), 0.15, 1);
  return blend([seen, old], [trust, 1 - trust]);
}

export class FaceTracker {
  /** Those in view, and those just lost. */
  tracks: Track[] = [];
  private frames = 0;
  private nextId = 1;

  constructor(private readonly finder: Pick<FaceFinder, 'find' | 'follow'>) {}

  /** The tracks that are in view in this frame, largest first. */
  next(source: Source): Track[] {
    const followed: Face[] = [];
    for (const track of this.tracks) {
      const seen = this.finder.follow(source, track.face);
      // Two tracks can end up on one face when people pass each other; the older keeps it.
      if (seen && followed.every(({ box }) => overlap(box, seen.box) < 0.6)) {
        followed.push((track.face = settle(track.face, seen)));
        track.missed = 0;
      } else {
        track.missed++;
      }
    }
    if (this.frames++ % SEARCH_EVERY === 0 || followed.length < Math.max(1, this.tracks.length)) {
      for (const face of this.finder.find(source, 'live', followed).filter((found) => !followed.includes(found))) {
        const lost = this.tracks.find((track) => track.missed > 0 && overlap(track.face.box, face.box) > 0.2);
        if (lost) Object.assign(lost, { face, missed: 0 });
        else this.tracks.push({ id: this.nextId++, face, missed: 0 });
      }
    }
    this.tracks = this.tracks.filter(({ missed }) => missed <= GRACE_FRAMES);
    return this.tracks.filter(({ missed }) => missed === 0).sort((a, b) => b.face.box.width - a.face.box.width);
  }
}
