/** Rung as a user's page would load it: the built module, not the source. */
import type * as Library from '../../lib/ordinal';
import { fetchZip } from './data';

const MODULE = '/sdk/rung.js';

export const rung = (await import(MODULE)) as typeof Library;

export async function firstSamples(
  set: string,
  count: number,
): Promise<{ samples: Library.Sample[]; scale: Library.Scale }> {
  const { samples, scale } = await rung.readSamples([await fetchZip(`${set}/train.zip`)]);
  return { samples: samples.slice(0, count), scale };
}
