/** One browser on the built site, in which the benchmarks' page modules run. */
import { readFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../scripts/chromium';
import { serve } from '../scripts/server';

type Functions = Record<string, (...parameters: never[]) => Promise<unknown>>;

export interface Browser {
  /** Runs a function of `bench/page/<module>.ts` in a fresh page, so that no library meets another's state. */
  run<M extends Functions, K extends keyof M & string = keyof M & string>(
    module: string,
    name: K,
    ...parameters: Parameters<M[K]>
  ): Promise<Awaited<ReturnType<M[K]>>>;
  close(): Promise<void>;
}

/** Pages find the data under `/data/`, and the peers' packages under `/node_modules/`. */
export async function openBrowser(site: string, data: string): Promise<Browser> {
  const { url, server } = await serve(site, 0);
  const browser = await chromium.launch(launchOptions());
  const context = await browser.newContext({ serviceWorkers: 'block' });
  await context.route(`${url}blank.html`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  for (const [prefix, folder] of [
    [`${url}data/`, data],
    [`${url}node_modules/`, 'node_modules'],
  ]) {
    await context.route(`${prefix}**`, async (route) => {
      const path = join(folder, route.request().url().slice(prefix.length));
      await readFile(path).then(
        () => route.fulfill({ path }),
        () => route.fulfill({ status: 404 }),
      );
    });
  }

  const probe = await context.newPage();
  const renderer = await probe.evaluate(`(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    return gl ? gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL) : 'no WebGL';
  })()`);
  await probe.close();
  console.log(`Chromium ${browser.version()}, ${String(renderer)}, ${cpus().length} × ${cpus()[0].model}\n`);

  return {
    async run(module, name, ...parameters) {
      const entry = new URL(`page/${module}.ts`, import.meta.url).pathname;
      const { outputFiles } = await build({ entryPoints: [entry], bundle: true, format: 'esm', write: false });
      const page = await context.newPage();
      try {
        await page.route(`${url}bench.js`, (route) =>
          route.fulfill({ contentType: 'text/javascript', body: outputFiles[0].text }),
        );
        await page.goto(`${url}blank.html`);
        return await page.evaluate<never>(
          `import('/bench.js').then((page) => page.${name}(...${JSON.stringify(parameters)}))`,
        );
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
