/** Where the workers and the models are. */

let configured: string | undefined;

/** `assets` is the address of the folder that holds `sdk/` and `models/`: the root of a built site. */
export function configure({ assets }: { assets: string | URL }): void {
  configured = String(assets).replace(/\/?$/, '/');
}

export function assetUrl(path: string): string {
  if (configured !== undefined) return new URL(configured + path, location.href).href;
  // Through a URL of its own, so that bundlers do not take this for a file to bundle.
  const here = new URL(import.meta.url);
  return new URL(path.startsWith('sdk/') ? `./${path.slice('sdk/'.length)}` : `../${path}`, here).href;
}

/** Starts `sdk/<name>.js`. A worker must share its page's origin, so one from elsewhere is imported by a stub. */
export function newWorker(name: string): Worker {
  const url = assetUrl(`sdk/${name}.js`);
  if (new URL(url).origin === location.origin) return new Worker(url, { type: 'module' });
  const stub = URL.createObjectURL(new Blob([`import ${JSON.stringify(url)};`], { type: 'text/javascript' }));
  const worker = new Worker(stub, { type: 'module' });
  URL.revokeObjectURL(stub);
  return worker;
}
