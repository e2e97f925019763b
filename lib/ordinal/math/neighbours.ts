/** Which pictures lie near each other by their features, found in about linear time. */
import { dot, range } from './numbers';
import { seeded, type Random } from './random';

/** Distances between sketches of this length are within about 9% of those between the features. */
const SKETCH_LENGTH = 256;
/** Every pair is compared within parts of at most this many pictures, and the set is cut into parts so many times. */
const PART = 128;
const CUTTINGS = 6;

export interface Edge {
  readonly a: number;
  readonly b: number;
  /** The mean squared difference of the standardised features. Two unrelated pictures have about 1.3. */
  readonly distance: number;
}

/** A count sketch: each feature is added to one of a few sums with a random sign, which keeps distances. */
export function sketcher(featureCount: number): (standardised: Float32Array) => Float32Array {
  const random = seeded(featureCount);
  const signs = new Float32Array(featureCount).map(() => (random() < 0.5 ? -1 : 1) / Math.sqrt(featureCount));
  return (standardised) => {
    const sketch = new Float32Array(SKETCH_LENGTH);
    for (let i = 0; i < featureCount; i++) sketch[i % SKETCH_LENGTH] += signs[i] * standardised[i];
    return sketch;
  };
}

function distance(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] - b[i]) * (a[i] - b[i]);
  return total;
}

/** Halves the rows along the line through two of them, again and again, so that near ones mostly stay together. */
function partsOf(sketches: readonly Float32Array[], rows: number[], random: Random): number[][] {
  if (rows.length <= PART) return [rows];
  const [from, to] = [0, 1].map(() => sketches[rows[Math.floor(random() * rows.length)]]);
  const line = to.map((value, i) => value - from[i]);
  const sorted = rows
    .map((row) => ({ row, along: dot(line, sketches[row]) }))
    .sort((a, b) => a.along - b.along)
    .map(({ row }) => row);
  const middle = Math.round(rows.length * (0.4 + 0.2 * random()));
  return [sorted.slice(0, middle), sorted.slice(middle)].flatMap((half) => partsOf(sketches, half, random));
}

/** The shortest edges that connect the rows, by Prim's algorithm. */
function spanningTree(sketches: readonly Float32Array[], [first, ...others]: number[]): Edge[] {
  const outside = others.map((b) => ({ a: first, b, distance: Infinity }));
  const tree: Edge[] = [];
  for (let latest = first; outside.length > 0; latest = tree[tree.length - 1].b) {
    let nearest = 0;
    outside.forEach((edge, i) => {
      const length = distance(sketches[latest], sketches[edge.b]);
      if (length < edge.distance) [edge.a, edge.distance] = [latest, length];
      if (edge.distance < outside[nearest].distance) nearest = i;
    });
    tree.push(...outside.splice(nearest, 1));
  }
  return tree;
}

/** Shortest first. They hold the minimum spanning tree of a small set, and nearly that of a large one. */
export function nearEdges(sketches: readonly Float32Array[]): Edge[] {
  const random = seeded(sketches.length);
  return range(sketches.length <= PART ? 1 : CUTTINGS)
    .flatMap(() => partsOf(sketches, range(sketches.length), random))
    .flatMap((part) => spanningTree(sketches, part))
    .sort((a, b) => a.distance - b.distance);
}
