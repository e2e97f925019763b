/** From BlazeFace's raw outputs to faces. */
import { applyAffine, type Affine } from '../../images/raster';
import { range, sigmoid } from '../../math/numbers';
import { FACE_TEMPLATE, GEOMETRY, type Point } from '../../models/detector';
import { blend, overlap, type Face } from './align';

export type Range = 'short' | 'full';

/** Each detector's grids: cells along a side, and anchors in a cell. */
const GRIDS: Record<Range, [number, number][]> = {
  short: [
    [16, 2],
    [8, 6],
  ],
  full: [[48, 1]],
};
const SAME_FACE_OVERLAP = 0.5;

/** The anchors' middles, as fractions of the side, in the order of the outputs. */
export function anchorsOf(detector: Range): Point[] {
  return GRIDS[detector].flatMap(([cells, count]) =>
    range(cells * cells * count).map((i): Point => {
      const cell = Math.floor(i / count);
      return [((cell % cells) + 0.5) / cells, (Math.floor(cell / cells) + 0.5) / cells];
    }),
  );
}

/** Merges overlapping sightings into their mean, weighted by confidence, which is steadier than keeping the best. */
export function suppress(sightings: readonly Face[]): Face[] {
  const clusters: Face[][] = [];
  for (const face of sightings.toSorted((a, b) => b.confidence - a.confidence)) {
    const cluster = clusters.find(([first]) => overlap(first.box, face.box) > SAME_FACE_OVERLAP);
    if (cluster) cluster.push(face);
    else clusters.push([face]);
  }
  // A sighting of quite another size, such as a part of the face, is dropped and not averaged in.
  return clusters.map((cluster) => {
    const alike = cluster.filter(({ box }) => Math.abs(Math.log(box.width / cluster[0].box.width)) < 0.4);
    return blend(
      alike,
      alike.map(({ confidence }) => confidence),
    );
  });
}

/** `toPicture` says where the detector's square input, of `side` pixels, lies in the picture. */
export function decodeFaces(
  { geometry, logits }: { geometry: Float32Array; logits: Float32Array },
  anchors: readonly Point[],
  side: number,
  toPicture: Affine,
  minConfidence: number,
): Face[] {
  const zoom = Math.hypot(toPicture.a, toPicture.c) / side;
  const sightings: Face[] = [];
  anchors.forEach(([u, v], i) => {
    const confidence = sigmoid(logits[i]);
    const at = i * GEOMETRY;
    if (confidence < minConfidence || !(geometry[at + 2] > 0 && geometry[at + 3] > 0)) return;
    const point = (offset: number): Point =>
      applyAffine(toPicture, u + geometry[at + offset] / side, v + geometry[at + offset + 1] / side);
    const [x, y] = point(0);
    const width = geometry[at + 2] * zoom;
    const height = geometry[at + 3] * zoom;
    const box = { x: x - width / 2, y: y - height / 2, width, height };
    sightings.push({ box, points: FACE_TEMPLATE.map((_, j) => point(4 + 2 * j)), confidence });
  });
  return suppress(sightings);
}
