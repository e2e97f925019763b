import { FaceFinder } from './finder';
import type { Device } from '../../backends/device';
import { fetchWeights } from '../../files/built-in';

/** Long enough for a first reading to have the connection and the CPU to itself. */
const FULL_RANGE_AFTER_MS = 500;

/** Does the work once, unless it fails: then the next call tries again. */
function once<T>(work: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= work().catch((error: unknown) => {
      result = undefined;
      throw error;
    }));
}

/** One face finder. Its full-range detector is five times the size of the other, and so comes second. */
export interface Finders {
  whole(): Promise<FaceFinder>;
  /** Searches at once, and again with the full-range detector if that was missing and nothing was found. */
  nearFirst<T>(search: (finder: FaceFinder) => Promise<T[]>): Promise<T[]>;
  /** If this fails, the first call that needs a finder tries again and says why. */
  fetchAhead(): void;
}

/** `models` is the address of the site's models. */
export function findersOn(device: Device | Promise<Device>, models: string): Finders {
  const near = once(async () => {
    const [{ kernels }, file] = await Promise.all([device, fetchWeights(models, 'blazeface-short')]);
    return new FaceFinder(kernels, file);
  });
  const whole = once(async () => {
    const [finder, file] = await Promise.all([near(), fetchWeights(models, 'blazeface-full')]);
    return finder.withFullRange(file);
  });
  const fetchAhead = (): void => {
    near().catch(() => undefined);
    setTimeout(() => void whole().catch(() => undefined), FULL_RANGE_AFTER_MS);
  };
  const nearFirst: Finders['nearFirst'] = async (search) => {
    const finder = await near();
    const { seesFar } = finder;
    const found = await search(finder);
    return found.length > 0 || seesFar ? found : search(await whole());
  };
  return { whole, nearFirst, fetchAhead };
}
