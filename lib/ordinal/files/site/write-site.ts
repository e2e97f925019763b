/** Writes a published site: a zip of one model, the predictor's page and all that they need. */
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { refuse } from '../../math/errors';
import { inPieces } from '../pieces';
import { closeAsBlob } from '../zip/write';
import { serviceWorker, type CachedFile } from './offline';
import { SITE_README, sitePage, type SiteText } from './page';

/** The build lists the parts in this file. Each has the same path in the app and in a published site. */
export const SITE_PARTS = 'site/parts.json';

export interface SitePart extends CachedFile {
  /** A site has the part only if its model looks for faces, or needs TensorFlow.js to run a backbone. */
  only?: 'faces' | 'tfjs';
  /** Few visitors need it, so it is loaded lazily and not cached. */
  rare: boolean;
}

export interface Site extends SiteText {
  /** The `.rung` file. */
  model: Uint8Array;
  faces: boolean;
  tfjs: boolean;
}

/** Fetches a file of the app, and hands it to `parse`. */
export type FetchPart = <T>(path: string, parse: (bytes: Uint8Array) => T) => Promise<T>;

function readParts(bytes: Uint8Array): SitePart[] {
  try {
    return (JSON.parse(new TextDecoder().decode(bytes)) as { parts: SitePart[] }).parts.slice();
  } catch {
    refuse(`${SITE_PARTS} is not Rung's. The assets need the site/ folder of a built app.`);
  }
}

export async function writeSite(site: Site, fetchPart: FetchPart): Promise<Blob> {
  const parts = (await fetchPart(SITE_PARTS, readParts)).filter(({ only }) => !only || site[only]);
  const fetched = await Promise.all(parts.map(({ url }) => fetchPart(url, (bytes) => [url, bytes] as const)));
  const revision = crypto.getRandomValues(new Uint32Array(2)).join('');
  const model = inPieces('model.rung', site.model);
  const cached = [
    { url: 'index.html', revision },
    ...model.map(([url]) => ({ url, revision })),
    ...parts.filter(({ rare }) => !rare).map(({ url, revision }) => ({ url, revision })),
  ];
  const encoder = new TextEncoder();
  const files = new Map<string, Uint8Array>([
    ['index.html', encoder.encode(sitePage(site, site.faces))],
    ...model,
    ['sw.js', encoder.encode(serviceWorker(cached))],
    ['README.txt', encoder.encode(SITE_README)],
    ...fetched,
  ]);
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const [path, bytes] of files) {
    // Weights hardly shrink, and are most of the bytes.
    await zip.add(
      path,
      new Uint8ArrayReader(bytes),
      /\.(rung(\.\d+)?|safetensors|woff2)$/.test(path) ? { level: 0 } : {},
    );
  }
  return closeAsBlob(zip, 'application/zip');
}
