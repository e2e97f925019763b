/**
 * A scene is a group of near-identical pictures: a burst, a film's frames, re-saved copies. No one distance tells it
 * from pictures that merely look alike, such as fruit on one table. A gap does: a scene's pictures are near each other,
 * and all others are clearly farther. See docs/method.md.
 */
import { likeness } from './layout';
import { nearEdges, type Edge } from './neighbours';
import { clamp, quantile } from './numbers';
import { Partition } from './splits';

/**
 * For a scene of 2, 3, … pictures, the most that its longest edge may be of the distance to any other picture. The
 * fewer they are, the likelier a gap is chance.
 */
const CLEAR_GAP = [0.12, 0.25, 0.4, 0.5, 0.6];
const FAINT_GAP = [0.5, 0.65, 0.75, 0.85];
/** Up to a fifth of distinct pictures show faint gaps. Where this many do, the set was taken in bursts. */
const IN_BURSTS = { share: 0.3, pictures: 9 };
/** There, a picture in no scene joins a neighbour that is this near, against the edges inside the scenes. */
const STRAY = { quantile: 0.9, margin: 1.3 };
/** The same things, laid out differently, are no scene. This is the least mean likeness along a scene's edges. */
const SAME_LAYOUT = 0.85;

/** A level that stands well apart from the others also has a gap around it, but its pictures are not this close. */
function longestMeanEdge(size: number): number {
  return 0.5 * size ** -0.27;
}

interface Cluster {
  readonly size: number;
  readonly longest: number;
  /** The sums over its edges. */
  readonly total: number;
  readonly alike: number;
  /** The cluster's edges that lie in no scene so far. */
  readonly unused: Edge[];
}

function isScene({ size, longest, total, alike }: Cluster, outside: number, gaps: readonly number[]): boolean {
  const mean = total / (size - 1);
  const limit = longestMeanEdge(size);
  // One long edge among short ones joins two scenes.
  const even = longest < clamp(3 * mean, limit / 3, 2 * limit);
  const apart = longest < outside * gaps[Math.min(size - 2, gaps.length - 1)];
  return mean < limit && even && apart && alike >= SAME_LAYOUT * (size - 1);
}

/** Joins clusters along the edges, shortest first, and tests each as it meets its nearest neighbour. */
function edgesInScenes(
  count: number,
  edges: readonly Edge[],
  gaps: readonly number[],
  likenessOf: (edge: Edge) => number,
): Edge[] {
  const partition = new Partition(count);
  const clusters = new Map<number, Cluster>();
  const inside: Edge[][] = [];
  const close = (group: number, outside: number): Cluster => {
    const cluster = clusters.get(group) ?? { size: 1, longest: 0, total: 0, alike: 0, unused: [] };
    clusters.delete(group);
    if (cluster.size > 1 && isScene(cluster, outside, gaps)) inside.push(cluster.unused.splice(0));
    return cluster;
  };
  for (const edge of edges) {
    const groups = [partition.groupOf(edge.a), partition.groupOf(edge.b)];
    if (groups[0] === groups[1]) continue;
    const [large, small] = groups.map((group) => close(group, edge.distance)).sort((a, b) => b.size - a.size);
    for (const each of [...small.unused, edge]) large.unused.push(each);
    partition.join(edge.a, edge.b);
    clusters.set(groups[0], {
      size: large.size + small.size,
      longest: edge.distance,
      total: large.total + small.total + edge.distance,
      alike: large.alike + small.alike + likenessOf(edge),
      unused: large.unused,
    });
  }
  for (const group of clusters.keys()) close(group, Infinity);
  return inside.flat();
}

function endsOf(edges: readonly Edge[]): Set<number> {
  return new Set(edges.flatMap(({ a, b }) => [a, b]));
}

/** For each sketch (see neighbours.ts), a number that it shares with the others of its scene. */
export function findScenes(sketches: readonly Float32Array[], layouts: readonly Float32Array[]): number[] {
  const count = sketches.length;
  const edges = nearEdges(sketches);
  const likenessOf = ({ a, b }: Edge): number => likeness(layouts[a], layouts[b]);
  const faint = edgesInScenes(count, edges, FAINT_GAP, likenessOf);
  const members = endsOf(faint);
  const inBursts = members.size >= Math.max(IN_BURSTS.pictures, IN_BURSTS.share * count);
  const scenes = new Partition(count);
  for (const { a, b } of inBursts ? faint : edgesInScenes(count, edges, CLEAR_GAP, likenessOf)) scenes.join(a, b);
  if (!inBursts) return scenes.groups();

  const lengths = faint.map(({ distance }) => distance);
  const reach = STRAY.margin * quantile(lengths, STRAY.quantile);
  for (const { a, b, distance } of edges) {
    if (distance > reach || (members.has(a) && members.has(b))) continue;
    scenes.join(a, b);
    members.add(a).add(b);
  }
  return scenes.groups();
}
