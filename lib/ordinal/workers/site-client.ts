import { wrap } from 'comlink';
import type { Model } from '../api';
import { RungError } from '../math/errors';
import type { SiteText } from '../files/site/page';
import { assetUrl, startWorker } from '../hosts/browser/assets';
import './errors';
import type { SiteWorker } from './site-worker';

/** A zip of a finished predictor page for the model, with `index.html` at its root. See docs/publishing.md. */
export async function exportSite(model: Model, { title, description }: SiteText): Promise<Blob> {
  if (typeof title !== 'string' || typeof (description ?? '') !== 'string') {
    throw new RungError('bad-input', 'A site needs a text as its title, and as its description if it has one.');
  }
  const bytes = new Uint8Array(await (await model.save()).arrayBuffer());
  const site = { title, description, model: bytes, faces: model.faces, stock: model.stock };
  const worker = startWorker('site');
  const missing = new Promise<never>((_, reject) => {
    const message = `Cannot start ${assetUrl('sdk/site.js')}. Check the connection, and try again.`;
    worker.addEventListener('error', () => reject(new RungError('download', message)));
  });
  try {
    return await Promise.race([wrap<SiteWorker>(worker)(site, assetUrl('')), missing]);
  } finally {
    worker.terminate();
  }
}
