import { assetUrl } from '#host';
import type { CallOptions, Model } from '../api';
import type { SiteText } from '../files/site/page';
import { RungError } from '../math/errors';
import { Bridge } from './bridge';
import type { SiteWorker } from './site-worker';

/** A zip of a finished predictor page for the model, with `index.html` at its root. See docs/publishing.md. */
export async function exportSite(model: Model, { title, description, signal }: SiteText & CallOptions): Promise<Blob> {
  if (typeof title !== 'string' || typeof (description ?? '') !== 'string') {
    throw new RungError('bad-input', 'A site needs a text as its title, and as its description if it has one.');
  }
  const bytes = new Uint8Array(await (await model.save()).arrayBuffer());
  const site = { title, description, model: bytes, faces: model.faces, tfjs: model.stock || model.extraBackbone };
  signal?.throwIfAborted();
  return new Bridge<SiteWorker>('site').callOnce((zipSite) => zipSite(site, assetUrl('')), signal);
}
