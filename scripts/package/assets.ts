/**
 * Takes the place of lib/ordinal/hosts/browser/assets.ts in the npm package. The user's bundler copies and renames each file
 * there, so no folder holds them, and they are found one by one. After `configure`, the original takes over.
 */
import { RungError } from '../../lib/ordinal/math/errors';
import * as hosted from '../../lib/ordinal/hosts/browser/assets';
import { BUNDLED } from './fetch';

/** The build writes it, with the `new URL('…', import.meta.url)` for each file that bundlers look for. */
declare function bundledFiles(): Record<string, URL>;

let configured = false;

export function configure(options: { assets: string | URL }): void {
  configured = true;
  hosted.configure(options);
}

function addresses(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(bundledFiles()).map(([path, url]) => [path, new URL(String(url), location.href).href]),
  );
}

export function assetUrl(path: string): string {
  return configured ? hosted.assetUrl(path) : (addresses()[path] ?? BUNDLED + path);
}

export function newWorker(name: string): Worker {
  if (configured) return hosted.newWorker(name);
  const files = addresses();
  const script = files[`sdk/${name}.js`];
  if (!script) {
    const remedy = 'Run `node_modules/.bin/rung --copy public/rung`, and call configure({ assets: "/rung/" }).';
    throw new RungError('download', `sdk/${name}.js needs Rung's files as they were built. ${remedy}`);
  }
  // The name is the one thing that a worker can read before its first message.
  return new Worker(script, { type: 'module', name: JSON.stringify(files) });
}
