/** The scenes among a run's pictures. */
import { chunks, pick } from '../math/numbers';
import { findScenes } from '../math/scenes';
import type { FeatureStore } from './workspace';
import type { HashedSample, Pictures } from './pictures';

const TOGETHER = 64;

/** Layouts are cached beside the features, so that a later run need not decode the pictures for them. */
export function scenesOf(
  samples: readonly HashedSample[],
  sketches: readonly Float32Array[],
  pictures: Pictures,
  cache?: FeatureStore,
): Promise<number[]> {
  return findScenes(sketches, async (rows) => {
    const layouts: Float32Array[] = [];
    for (const group of chunks(pick(samples, rows), TOGETHER)) {
      const keys = group.map(({ hash }) => `${hash} layout`);
      const known = await cache?.getFeatures(keys);
      const found = await Promise.all(group.map((sample, i) => known?.[i] ?? pictures.layout(sample)));
      await cache?.putFeatures(found.flatMap((features, i) => (known?.[i] ? [] : [{ hash: keys[i], features }])));
      layouts.push(...found);
    }
    return layouts;
  });
}
