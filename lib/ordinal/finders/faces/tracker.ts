/** Follows faces from frame to frame, so that each keeps its identity and a still face keeps a still box. */
import type { PixelSource } from '../../images/loops';
import { clamp } from '../../math/numbers';
import { blend, overlap, shift, type Face } from './align';
import type { FaceDetector } from './detector';
import { Patch } from './patch';

/** While faces are being followed, the detector scans for new ones at every so many frames. */
const SEARCH_EVERY = 8;
/** In the first frames it runs each of its scans in turn, so that far faces are found soon. */
const FIRST_FRAMES = 3;
/** A face that only slides gets a close-up at every so many frames, for its zoom and its turn. */
const CLOSE_UP_EVERY = 8;
/** A face may vanish for this many frames, behind a hand or a blur, and come back as itself. */
const GRACE_FRAMES = 3;
/** A move of this share of the face's width is followed at once. A smaller one is mostly noise. */
const REAL_MOVE = 0.08;

export interface Track {
  readonly id: number;
  face: Face;
  /** The face's pixels at its last close-up, and the number of frames since then. */
  patch: Patch;
  slides: number;
  /** As in `TrackedItem`. */
  changed: boolean;
  identity: object;
  missed: number;
}

function settle(old: Face, seen: Face): Face {
  const trust = clamp(shift(old, seen) / REAL_MOVE, 0.15, 1);
  return blend([seen, old], [trust, 1 - trust]);
}

function moved({ box, points, confidence }: Face, { x, y }: { x: number; y: number }): Face {
  return { box: { ...box, x: box.x + x, y: box.y + y }, points: points.map(([u, v]) => [u + x, v + y]), confidence };
}

function seenAs(face: Face, source: PixelSource, before?: Track): Omit<Track, 'id' | 'changed'> {
  const patch = new Patch(source, face.box);
  return {
    face,
    patch,
    slides: 0,
    missed: 0,
    identity: before && patch.resembles(before.patch) ? before.identity : {},
  };
}

export class FaceTracker {
  /** The faces in view, and those just lost. */
  private tracks: Track[] = [];
  private frames = 0;
  private glances = 0;
  private nextId = 1;

  constructor(private readonly detector: Pick<FaceDetector, 'find' | 'follow' | 'glance'>) {}

  /** Moves a track to where its face now is, and says whether it is there. */
  private async follow(track: Track, source: PixelSource): Promise<boolean> {
    const slide = track.missed === 0 ? track.patch.slide(source) : undefined;
    track.changed = !slide;
    if (slide) track.face = moved(track.face, slide);
    if (slide && ++track.slides < CLOSE_UP_EVERY) return true;
    const seen = await this.detector.follow(source, track.face);
    if (seen) Object.assign(track, seenAs(settle(track.face, seen), source, track));
    return seen !== undefined;
  }

  private async newFaces(source: PixelSource, followed: readonly Face[]): Promise<Face[]> {
    const frame = this.frames++;
    if (followed.length < Math.max(1, this.tracks.length)) return this.detector.find(source, followed);
    // Half way between the close-ups, so that no frame has both.
    const due = frame < FIRST_FRAMES || frame % SEARCH_EVERY === SEARCH_EVERY / 2;
    return due ? this.detector.glance(source, ++this.glances, followed) : [];
  }

  /** The tracks that are in view in this frame, largest first. */
  async next(source: PixelSource): Promise<Track[]> {
    const followed: Face[] = [];
    for (const track of this.tracks) {
      const { missed } = track;
      // Two tracks can end up on one face when people pass each other; the older keeps it.
      if ((await this.follow(track, source)) && followed.every(({ box }) => overlap(box, track.face.box) < 0.6)) {
        followed.push(track.face);
      } else {
        track.missed = missed + 1;
      }
    }
    for (const face of await this.newFaces(source, followed)) {
      const lost = this.tracks.find((track) => track.missed > 0 && overlap(track.face.box, face.box) > 0.2);
      if (lost) Object.assign(lost, seenAs(face, source, lost));
      else this.tracks.push({ id: this.nextId++, changed: true, ...seenAs(face, source) });
    }
    this.tracks = this.tracks.filter(({ missed }) => missed <= GRACE_FRAMES);
    return this.tracks.filter(({ missed }) => missed === 0).sort((a, b) => b.face.box.width - a.face.box.width);
  }
}
