/** Many photos from a few, and the seconds that they take. */
import { range } from '../../lib/ordinal/math/numbers';
import { rung } from './rung';

/** Each has its own last bytes, so that none is a duplicate. */
async function copiesOf(names: readonly string[], count: number): Promise<File[]> {
  const photos = await Promise.all(names.map(async (name) => (await fetch(`/pages/${name}`)).blob()));
  return range(count).map((i) => new File([photos[i % photos.length], String(i)], `${i % 2}/${i}.jpg`));
}

export async function trainOn(names: readonly string[], count: number, backend: 'webgl' | 'wasm'): Promise<number> {
  const files = await copiesOf(names, count);
  const started = performance.now();
  const { samples, scale } = await rung.readSamples(files);
  const { details } = await rung.train({ samples, scale, effort: 'quick', backend });
  if (details?.computed !== count) throw new Error(`Only ${details?.computed} of ${count} photos were read.`);
  return (performance.now() - started) / 1000;
}

export async function decodePlainly(names: readonly string[], count: number): Promise<number> {
  const files = await copiesOf(names, count);
  const started = performance.now();
  for (const file of files) (await createImageBitmap(file)).close();
  return (performance.now() - started) / 1000;
}
