/** The close-ups that a still picture can afford: which way a face is up, and where exactly its points are. */
import type { PixelSource } from '../../images/pixel-source';
import { blend, shift, widen, type Face } from './align';
import { closeView, NEW_FACE_CONFIDENCE, type FaceDetector } from './detector';
import { squareOn, turns } from './squares';

/** A close-up that moves the points by more than this share of the face's width is taken again. */
const SETTLED = 0.03;
/** An upside-down face does not reach this. */
const SURELY_UPRIGHT = 0.9;
/** A turned view must beat the others by this much, and be this sure. */
const TURNED = { margin: 0.03, confidence: 0.86 };
/** A turned view is this many times the face's box. */
const AROUND_BOX = 2;
/** From this confidence on, what is no face is at least worth a word. */
const UNCLEAR_CONFIDENCE = 0.6;
const ZOOMS = [0.9, 0.97, 1.03, 1.1];

async function settle(detector: FaceDetector, source: PixelSource, sighting: Face): Promise<Face | undefined> {
  const face = await detector.follow(source, sighting);
  return face && shift(sighting, face) > SETTLED ? ((await detector.follow(source, face)) ?? face) : face;
}

/** The detector takes every face for an upright one, and is surest of the view in which that is true. */
export async function examine(
  detector: FaceDetector,
  source: PixelSource,
  sighting: Face,
): Promise<{ face: Face; verdict: 'face' | 'unclear' | 'none' }> {
  const asSeen = await settle(detector, source, sighting);
  const confidence = asSeen?.confidence ?? 0;
  let turned: Face | undefined;
  for (const view of confidence >= SURELY_UPRIGHT ? [] : turns(squareOn(sighting.box, AROUND_BOX))) {
    const first = await detector.follow(source, sighting, view);
    const face = first && first.confidence > NEW_FACE_CONFIDENCE && (await settle(detector, source, first));
    if (face && face.confidence > (turned?.confidence ?? confidence + TURNED.margin)) turned = face;
  }
  if (turned) return { face: turned, verdict: turned.confidence >= TURNED.confidence ? 'face' : 'unclear' };
  if (asSeen && confidence >= NEW_FACE_CONFIDENCE) return { face: asSeen, verdict: 'face' };
  const possible = Math.max(confidence, sighting.confidence) >= UNCLEAR_CONFIDENCE;
  return { face: asSeen ?? sighting, verdict: possible ? 'unclear' : 'none' };
}

/** The mean of close-ups at several zooms. A few pixels of noise in the points can move an age by years. */
export async function steady(detector: FaceDetector, source: PixelSource, face: Face): Promise<Face> {
  const closeUps: Face[] = [];
  for (const zoom of ZOOMS) closeUps.push((await detector.follow(source, face, widen(closeView(face), zoom))) ?? face);
  return blend(
    closeUps,
    closeUps.map(() => 1),
  );
}
