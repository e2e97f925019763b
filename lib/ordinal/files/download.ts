import { fetchAsset } from '#host';
import { messageOf, RungError } from '../math/errors';
import { LIMITS, tooLarge } from '../math/limits';
import { joinedBytes } from '../math/numbers';

type Bytes = Uint8Array<ArrayBuffer>;

/** Fetches a model's file, and hands it to `parse`. A copy that does not parse may be the cache's, so it asks again. */
export async function download<T>(url: string, parse: (bytes: Bytes) => T | Promise<T>): Promise<T> {
  const bytes = await fetchWithinLimit(url, 'default');
  try {
    return await parse(bytes);
  } catch (error) {
    if (!(error instanceof RungError) || error.code !== 'bad-input') throw error;
    return parse(await fetchWithinLimit(url, 'reload'));
  }
}

async function fetchWithinLimit(url: string, cache: 'default' | 'reload'): Promise<Bytes> {
  try {
    const response = await fetchAsset(url, cache);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const parts: Bytes[] = [];
    const declared = Number(response.headers.get('content-length'));
    for (let size = 0; Math.max(size, declared) <= LIMITS.modelBytes;) {
      const { done, value } = await reader.read();
      if (done) return joinedBytes(parts);
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch (error) {
    throw new RungError(
      'download',
      `Cannot download ${url}: ${messageOf(error)}. Check the address and the connection, and try again.`,
    );
  }
  throw tooLarge(url);
}
