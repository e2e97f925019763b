/** From a face's six points to the square that frames it as FairFace's crops do. */
import { areaOf, sharedArea } from '../../math/boxes';
import { applyAffine, type Affine } from '../../images/raster';
import { dot, mean, sum } from '../../math/numbers';
import type { Box } from '../../math/types';
import { FACE_TEMPLATE, type Point } from '../../models/detector';

/** In pixels of the upright picture. The points are the eyes, the nose, the mouth and the ears. */
export interface Face {
  readonly box: Box;
  readonly points: readonly Point[];
  readonly confidence: number;
}

function centreOf(points: readonly Point[]): Point {
  return [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
}

/** The turn, zoom and shift that bring the template nearest to the points, by least squares. */
export function alignment(points: readonly Point[]): Affine {
  const from = centreOf(FACE_TEMPLATE);
  const to = centreOf(points);
  let cos = 0;
  let sin = 0;
  let norm = 0;
  FACE_TEMPLATE.forEach((point, i) => {
    const u = point[0] - from[0];
    const v = point[1] - from[1];
    const x = points[i][0] - to[0];
    const y = points[i][1] - to[1];
    cos += u * x + v * y;
    sin += u * y - v * x;
    norm += u * u + v * v;
  });
  const a = cos / norm;
  const c = sin / norm;
  return { a, b: -c, c, d: a, x: to[0] - a * from[0] + c * from[1], y: to[1] - c * from[0] - a * from[1] };
}

/** The same square, grown about its middle. */
export function widen(square: Affine, factor: number): Affine {
  const [x, y] = applyAffine(square, (1 - factor) / 2, (1 - factor) / 2);
  return { a: square.a * factor, b: square.b * factor, c: square.c * factor, d: square.d * factor, x, y };
}

/** The share of the smaller box that lies in the other. */
export function overlap(one: Box, other: Box): number {
  return sharedArea(one, other) / Math.min(areaOf(one), areaOf(other));
}

export function isNew({ box }: Face, known: readonly Face[]): boolean {
  return known.every((face) => overlap(face.box, box) < 0.5);
}

export function largestFirst(a: Face, b: Face): number {
  return b.box.width * b.box.height - a.box.width * a.box.height;
}

/** How far a face's points have moved, as a share of its width. */
export function shift(old: Face, { points, box }: Face): number {
  return mean(points.map(([x, y], i) => Math.hypot(x - old.points[i][0], y - old.points[i][1]))) / box.width;
}

/** The weighted mean of several sightings of one face, with the confidence of the first. */
export function blend(faces: readonly Face[], weights: readonly number[]): Face {
  const average = (read: (face: Face) => number): number => dot(weights, faces.map(read)) / sum(weights);
  const [x, y, width, height] = (['x', 'y', 'width', 'height'] as const).map((key) => average(({ box }) => box[key]));
  return {
    box: { x, y, width, height },
    points: FACE_TEMPLATE.map((_, i) => [average(({ points }) => points[i][0]), average(({ points }) => points[i][1])]),
    confidence: faces[0].confidence,
  };
}
