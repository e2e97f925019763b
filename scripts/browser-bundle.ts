import browserslistToEsbuild from 'browserslist-to-esbuild';
import type { BuildOptions, Plugin } from 'esbuild';

/** What every bundle for a browser shares. The oldest browsers are the `browserslist` of package.json. */
export const BROWSER_BUNDLE = {
  bundle: true,
  format: 'esm',
  target: browserslistToEsbuild(),
  minify: true,
} satisfies BuildOptions;

/** Leaves the imports that match out of a bundle, which takes them from `path` instead. */
export function apart(filter: RegExp, path: string): Plugin {
  return { name: 'apart', setup: (bundler) => bundler.onResolve({ filter }, () => ({ path, external: true })) };
}

/** The bundle imports the library from a file beside it, so that a page which uses both has one copy and one worker. */
export function libraryApart(path: string): Plugin {
  return apart(/^@\/lib\/ordinal$/, path);
}
