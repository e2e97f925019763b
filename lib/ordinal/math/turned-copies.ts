/**
 * Data sets often hold turned and mirrored copies of a photo, whose features differ as much as two photos' do. Layouts
 * are cheap to turn, so they say which pictures to turn back before scenes are looked for.
 */
import { inAnyOrientation, turnedLayout } from './layout';
import { nearEdges } from './neighbours';
import { best, dot, range } from './numbers';

/** How unlike its photo's layout a copy's may be, as 1 less their correlation; and as a share of that before turning. */
const UNLIKE = { most: 0.01, shareOfUnturned: 0.1 };
const ORIENTATIONS = range(8).map((turn) => turn + 1);

/** By row, the EXIF orientation that makes a picture look like another one. Rows that need none are left out. */
export function turnsToMatch(layouts: readonly Float32Array[]): Map<number, number> {
  /** The layouts that others have been matched to, as they then lie. */
  const settled = new Map<number, Float32Array>();
  const turns = new Map<number, number>();
  for (const edge of nearEdges(layouts.map(inAnyOrientation))) {
    if (edge.distance > 2 * UNLIKE.most) break;
    const [fixed, moved] = settled.has(edge.b) ? [edge.b, edge.a] : [edge.a, edge.b];
    if (settled.has(moved)) continue;
    const target = settled.get(fixed) ?? layouts[fixed];
    const unlike = (orientation: number): number => 1 - dot(target, turnedLayout(layouts[moved], orientation));
    const orientation = best(ORIENTATIONS, unlike);
    if (orientation === 1 || unlike(orientation) > Math.min(UNLIKE.most, UNLIKE.shareOfUnturned * unlike(1))) continue;
    settled.set(fixed, target).set(moved, turnedLayout(layouts[moved], orientation));
    turns.set(moved, orientation);
  }
  return turns;
}
