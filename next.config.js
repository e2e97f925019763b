// Here it holds for every command and every shell, since Next reads this file before it starts its telemetry.
process.env.NEXT_TELEMETRY_DISABLED = '1';

const basePath = (process.env.BASE_PATH ?? '').replace(/\/+$/, '');

/** @type {import('next').NextConfig} */
const config = {
  output: 'export',
  trailingSlash: true,
  basePath,
  env: { NEXT_PUBLIC_BASE_PATH: basePath },
  // They tell scripts/finish-app.ts whose licences to ship, and it removes them.
  productionBrowserSourceMaps: true,
  // Pages are rendered under Node too, but only ever run the engine in a browser.
  turbopack: {
    resolveAlias: {
      '#host': './lib/ordinal/hosts/browser/index.ts',
      '#host/store': './lib/ordinal/hosts/browser/store.ts',
    },
  },
  experimental: { turbopackInputSourceMaps: false },
  // `npm test` runs the type checker; a build need not run it again.
  typescript: { ignoreBuildErrors: true },
};

export default config;
