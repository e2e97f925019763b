import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';
import { oldestBrowsers } from './scripts/lint/oldest-browsers.js';

export default defineConfig(
  globalIgnores(['.next', '.cache', '**/.venv', 'out', 'dist', 'public', 'test-results', 'next-env.d.ts']),
  js.configs.recommended,
  typescript.configs.strict,
  // The type checker knows the globals of each file better.
  { rules: { 'no-undef': 'off', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['{app,lib}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.*', '**/testing/**', '**/simd/**', '**/hosts/node/**'],
    ...oldestBrowsers,
  },
  { files: ['app/**', 'lib/{embed,ui}/**'], extends: [hooks.configs.flat.recommended] },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['e2e/**', '**/*.test.*', '**/testing/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
