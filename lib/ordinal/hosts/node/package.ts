/** The installed package, found by its name, so that it is found from inside a user's bundle too. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** In a variable, so that no bundler takes what is required for a module to bundle. */
const MANIFEST = ['rung', 'package.json'].join('/');

export function inPackage(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve(MANIFEST)), ...path);
}

/** Loads a package that is installed beside ours. */
export function requireBeside(name: string): unknown {
  return createRequire(inPackage('package.json'))(name);
}

export function loadSharp(): typeof import('sharp').default {
  return requireBeside('sharp') as typeof import('sharp').default;
}
