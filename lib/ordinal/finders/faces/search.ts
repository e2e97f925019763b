/** Searches a still picture for faces, in ever smaller tiles as far as what it finds calls for. */
import type { PixelSource } from '../../images/loops';
import type { Affine } from '../../images/raster';
import { blend, isNew, largestFirst, shift, widen, type Face } from './align';
import { suppress, type Range } from './anchors';
import { closeView, NEW_FACE_CONFIDENCE, type FaceDetector } from './detector';
import { squareOn, TILE_STEP, tiles, turns, whole } from './squares';

/** The full-range detector loses faces under a twentieth of its view, so a view of more pixels is cut into tiles. */
const TILED_FROM = 700;
/** A tile's share of the view that it is cut from. */
const TILE = 0.42;
/** Where a face is under this share of a tile, others may have been too small for it. */
const SMALL_IN_TILE = 0.15;
/** From so many faces on, the short-range detector sweeps the picture in tiles of a few faces' width. */
const CROWD = { faces: 4, facesInTile: 4, mostTiles: 200 };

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
async function examine(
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
async function steady(detector: FaceDetector, source: PixelSource, face: Face): Promise<Face> {
  const closeUps: Face[] = [];
  for (const zoom of ZOOMS) closeUps.push((await detector.follow(source, face, widen(closeView(face), zoom))) ?? face);
  return blend(
    closeUps,
    closeUps.map(() => 1),
  );
}

/** The sightings of each scan in turn. The faces `found` so far decide which scans follow. */
async function* sightingsIn(
  detector: FaceDetector,
  source: PixelSource,
  found: readonly Face[],
): AsyncGenerator<Face[]> {
  async function detectInEach(range: Range, views: readonly Affine[]): Promise<Face[]> {
    const sightings: Face[] = [];
    for (const view of views) sightings.push(...(await detector.detect(range, source, view)));
    return suppress(sightings);
  }
  for (const scan of detector.scans(source)) yield await scan();
  const longer = Math.max(source.width, source.height);
  const tile = TILE * longer;
  if (longer >= TILED_FROM) yield await detectInEach('full', tiles(source, tile));
  if (tile >= TILED_FROM && (found.length === 0 || found.some(({ box }) => box.width < SMALL_IN_TILE * tile)))
    yield await detectInEach('full', tiles(source, TILE * tile));
  if (found.length >= CROWD.faces) {
    const { width } = found.toSorted(largestFirst)[found.length >> 1].box;
    const least = Math.sqrt((source.width * source.height) / CROWD.mostTiles) / TILE_STEP;
    yield await detectInEach('short', tiles(source, Math.max(CROWD.facesInTile * width, least)));
  }
  if (found.length === 0) yield await detectInEach('full', turns(whole(source)));
}

async function search(
  detector: FaceDetector,
  source: PixelSource,
  all: boolean,
): Promise<Record<'faces' | 'doubted', Face[]>> {
  const faces: Face[] = [];
  const doubted: Face[] = [];
  for await (const sightings of sightingsIn(detector, source, faces)) {
    for (const sighting of sightings) {
      if (!isNew(sighting, faces)) continue;
      const { face, verdict } = await examine(detector, source, sighting);
      if (verdict !== 'none' && isNew(face, faces)) (verdict === 'face' ? faces : doubted).push(face);
    }
    if (!all && faces.length > 0) break;
  }
  return { faces: faces.sort(largestFirst), doubted };
}

export async function hasFace(detector: FaceDetector, source: PixelSource): Promise<boolean> {
  return (await search(detector, source, false)).faces.length > 0;
}

/** The largest face of the first scan that finds any. */
export async function largestFace(detector: FaceDetector, source: PixelSource): Promise<Face | undefined> {
  const [face] = (await search(detector, source, false)).faces;
  return face && steady(detector, source, face);
}

/** Largest first. `unclear` may be more faces; with no sure one beside them, they are mostly round things. */
export async function allFaces(
  detector: FaceDetector,
  source: PixelSource,
): Promise<Record<'faces' | 'unclear', Face[]>> {
  const { faces, doubted } = await search(detector, source, true);
  const steadied: Face[] = [];
  const unclear: Face[] = [];
  for (const face of faces) steadied.push(await steady(detector, source, face));
  for (const face of doubted) if (faces.length > 0 && isNew(face, [...faces, ...unclear])) unclear.push(face);
  return { faces: steadied.sort(largestFirst), unclear };
}
