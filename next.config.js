const basePath = (process.env.BASE_PATH ?? '').replace(/\/+$/, '');

/** @type {import('next').NextConfig} */
const config = {
  output: 'export',
  trailingSlash: true,
  basePath,
  env: { NEXT_PUBLIC_BASE_PATH: basePath },
  // `npm test` runs the type checker; a build need not run it again.
  typescript: { ignoreBuildErrors: true },
};

export default config;
