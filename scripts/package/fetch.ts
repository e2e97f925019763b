/** The start of an address that stands for a file which the user's bundler has placed. */
export const BUNDLED = 'rung:/';

/** In one of the package's workers, where such a file really is. assets.ts lists them in the worker's name. */
export function bundledAddress(path: string): string {
  return (JSON.parse(self.name) as Record<string, string>)[path] ?? BUNDLED + path;
}

/** The `fetch` of the package's workers. */
export function fetch(source: RequestInfo | URL, options?: RequestInit): Promise<Response> {
  const address = String(source);
  return globalThis.fetch(
    address.startsWith(BUNDLED) ? bundledAddress(address.slice(BUNDLED.length)) : source,
    options,
  );
}
