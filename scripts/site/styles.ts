import { readFileSync } from 'node:fs';
import tailwind from '@tailwindcss/postcss';
import postcss, { type Plugin } from 'postcss';

const PIXELS_PER_REM = 16;

/**
 * Browsers ignore `@property` in a shadow root, so Tailwind's plain defaults for old browsers must hold everywhere.
 * And a rem is the page's own, which may be any size.
 */
export const forShadowRoot: Plugin = {
  postcssPlugin: 'for-shadow-root',
  OnceExit(root) {
    const inPixels = (text: string): string =>
      text.replace(/(\d*\.?\d+)rem\b/g, (_, rems) => `${rems * PIXELS_PER_REM}px`);
    root.walkAtRules('property', (rule) => void rule.remove());
    root.walkAtRules(
      'supports',
      (rule) => void (rule.params.includes('-moz-orient') && rule.replaceWith(rule.nodes ?? [])),
    );
    root.walkAtRules('container', (rule) => void (rule.params = inPixels(rule.params)));
    root.walkDecls((declaration) => void (declaration.value = inPixels(declaration.value)));
  },
};

export async function compileStyles(path: string, ...plugins: Plugin[]): Promise<string> {
  return (await postcss([tailwind(), ...plugins]).process(readFileSync(path), { from: path })).css;
}
