import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,cli,lib,scripts,bench}/**/*.test.ts'],
    setupFiles: ['scripts/testing/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
