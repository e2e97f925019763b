/** Writes a published site: a zip of one model, the predictor's page and all that they need. */
import { BlobReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { RungError } from '../../math/errors';
import { serviceWorker, type CachedFile } from './offline';
import { SITE_README, sitePage, type SiteText } from './page';
import { closeAsBlob } from '../zip/write';

/** The build lists the parts in this file. Each has the same path in the app and in a published site. */
export const SITE_PARTS = 'site/parts.json';

export interface SitePart extends CachedFile {
  /** A site has the part only if its model looks for faces, or runs on a stock MobileNet. */
  only?: 'faces' | 'stock';
  /** Few visitors need it, so it is fetched on need and not cached. */
  rare: boolean;
}

export interface Site extends SiteText {
  /** The `.rung` file. */
  model: Blob;
  faces: boolean;
  stock: boolean;
}

/** Fetches a file of the app, and hands it to `parse`. */
export type FetchPart = <T>(path: string, parse: (file: Blob) => Promise<T>) => Promise<T>;

async function readParts(file: Blob): Promise<SitePart[]> {
  try {
    return (JSON.parse(await file.text()) as { parts: SitePart[] }).parts.slice();
  } catch {
    throw new RungError('bad-input', `${SITE_PARTS} is not Rung's. The assets need the site/ folder of a built app.`);
  }
}

export async function writeSite(site: Site, fetchPart: FetchPart): Promise<Blob> {
  const parts = (await fetchPart(SITE_PARTS, readParts)).filter(({ only }) => !only || site[only]);
  const fetched = await Promise.all(parts.map(({ url }) => fetchPart(url, async (file) => [url, file] as const)));
  const revision = crypto.getRandomValues(new Uint32Array(2)).join('');
  const cached = [
    { url: 'index.html', revision },
    { url: 'model.rung', revision },
    ...parts.filter(({ rare }) => !rare).map(({ url, revision }) => ({ url, revision })),
  ];
  const files = new Map<string, Blob>([
    ['index.html', new Blob([sitePage(site, site.faces)])],
    ['model.rung', site.model],
    ['sw.js', new Blob([serviceWorker(cached)])],
    ['README.txt', new Blob([SITE_README])],
    ...fetched,
  ]);
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, file] of files) {
    // Weights hardly shrink, and are most of the bytes.
    await zip.add(path, new BlobReader(file), /\.(rung|safetensors|woff2)$/.test(path) ? { level: 0 } : {});
  }
  return closeAsBlob(zip, 'application/zip');
}
