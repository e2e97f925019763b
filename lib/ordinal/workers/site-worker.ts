/** The worker that zips a published site. */
import { serve } from '#host/worker';
import { download } from '../files/download';
import { writeSite, type Site } from '../files/site/write-site';
import './errors';

function zipSite(site: Site, assets: string): Promise<Blob> {
  return writeSite(site, (path, parse) => download(new URL(path, assets).href, parse));
}

export type SiteWorker = typeof zipSite;

void serve(zipSite);
