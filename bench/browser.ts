/** Chromium on the built site, in which the benchmarks' page modules run. */
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../scripts/chromium';
import { serve } from '../cli/server';
import type * as Renderer from './page/renderer';

type Functions = Record<string, (...parameters: never[]) => unknown>;

export interface Runner {
  /** Runs a function of `bench/page/<module>.ts`. */
  run<M extends Functions, K extends keyof M & string = keyof M & string>(
    module: string,
    name: K,
    ...parameters: Parameters<M[K]>
  ): Promise<Awaited<ReturnType<M[K]>>>;
}

export type Tab = Runner & { readonly page: Page };

/** Each `run` and each `inTab` has a new browser and profile, so that nothing meets another's state or caches. */
export interface Browser extends Runner {
  /** Pages find what is put here under `/pages/`. */
  readonly folder: string;
  inTab<T>(use: (tab: Tab) => Promise<T>, flags?: readonly string[]): Promise<T>;
  close(): Promise<void>;
}

export function tabOf(page: Page): Tab {
  return {
    page,
    run: (module, name, ...parameters) =>
      page.evaluate<never>(
        `import('/pages/${module}.js').then((page) => page.${name}(...${JSON.stringify(parameters)}))`,
      ),
  };
}

/** Pages find the data under `/data/`, each other under `/pages/`, and the peers' models under `/node_modules/`. */
export async function openBrowser(site: string, data: string): Promise<Browser> {
  const scratch = await mkdtemp(join(tmpdir(), 'rung-bench-'));
  const pages = join(scratch, 'pages');
  // One at a time, since a package that any of them loads as CommonJS would be CommonJS in all.
  for (const file of await readdir('bench/page')) {
    await build({ entryPoints: [`bench/page/${file}`], bundle: true, minify: true, format: 'esm', outdir: pages });
  }
  await writeFile(join(pages, 'index.html'), '<!doctype html>');
  const { url, server } = await serve(site, 0, '', { '/data': data, '/pages': pages, '/node_modules': 'node_modules' });

  async function inTab<T>(use: (tab: Tab) => Promise<T>, flags?: readonly string[]): Promise<T> {
    // A profile on disk, as a user has: a private one would keep storage and blobs in memory.
    const context = await chromium.launchPersistentContext(await mkdtemp(join(scratch, 'profile-')), {
      ...launchOptions(flags),
      env: { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true' },
    });
    try {
      const [page] = context.pages();
      await page.goto(`${url}pages/`);
      return await use(tabOf(page));
    } finally {
      await context.close();
    }
  }

  await inTab(async ({ page, run }) => {
    const renderer = await run<typeof Renderer>('renderer', 'rendererName');
    console.log(`Chromium ${page.context().browser()?.version()}, ${renderer}, ${cpus().length} × ${cpus()[0].model}`);
  });

  return {
    folder: pages,
    inTab,
    run: (module, name, ...parameters) => inTab((tab) => tab.run(module, name, ...parameters)),
    async close() {
      server.close();
      await rm(scratch, { recursive: true });
    },
  };
}
