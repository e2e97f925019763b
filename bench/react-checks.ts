/** `rung/react` in a new Next.js app and a new Vite app, each with the package installed from its tarball. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect as baseExpect, type Page } from '@playwright/test';
import { snippetsFor } from '../lib/studio/publish/snippets';
import { withoutGpu } from '../scripts/testing/no-gpu';
import { run } from './node-checks';
import { whileServing } from './package-checks';

const expect = baseExpect.configure({ timeout: 60_000 });
const FACE = 'public/examples/face-1.webp';

/** The studio's snippet, and the manual's example for the camera. */
const COMPONENTS = {
  'Predictor.tsx':
    snippetsFor({ faces: true, stock: false }, 'mine.rung').find(({ language }) => language === 'React')?.code ?? '',
  'Live.tsx': /```tsx\n(.*?)```/s.exec(readFileSync('docs/embedding.md', 'utf8'))?.[1] ?? '',
};
const IMPORTS = "import Live from './Live';\nimport Predictor from './Predictor';\n";

/** Strict Mode runs effects twice only on a development server, and Next renders on the server as it builds. */
const APPS = [
  {
    name: 'next',
    packages: [],
    folder: 'app',
    files: { 'page.tsx': `${IMPORTS}export default function Page() { return <><Predictor /><Live /></>; }` },
    server: 'next start',
  },
  {
    name: 'vite',
    packages: ['react@19', 'react-dom@19', '@types/react@19', '@types/react-dom@19'],
    folder: 'src',
    files: {
      'main.ts': "import './root';",
      'root.tsx': `import { StrictMode } from 'react';\nimport { createRoot } from 'react-dom/client';\n${IMPORTS}
        createRoot(document.body.appendChild(document.createElement('main'))).render(<StrictMode><Predictor /><Live /></StrictMode>);`,
      '../index.html': '<!doctype html><script type="module" src="/src/main.ts"></script>',
      '../tsconfig.json': readFileSync('examples/vite/tsconfig.json', 'utf8').replace(
        '"strict"',
        '"jsx": "react-jsx", "strict"',
      ),
    },
    server: 'vite dev',
  },
];

async function useHooks(page: Page): Promise<string> {
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on(
    'console',
    (message) =>
      message.type() === 'error' && !message.location().url.endsWith('favicon.ico') && errors.push(message.text()),
  );
  await page.addInitScript(`navigator.mediaDevices.getUserMedia = async () => {
    const face = await createImageBitmap(await (await fetch('/face.webp')).blob());
    const canvas = Object.assign(document.createElement('canvas'), { width: 480, height: 480 });
    setInterval(() => canvas.getContext('2d').drawImage(face, 90, 90, 300, 300), 100);
    return canvas.captureStream();
  }`);
  await page.reload({ waitUntil: 'networkidle' });
  await page.getByLabel('Try a picture').setInputFiles(FACE);
  await page.getByRole('button', { name: 'Start camera' }).click();
  await expect(page.locator('output')).toHaveText([/^[23]0.[23]9$/, /^[23]0.[23]9$/]);
  expect(errors).toEqual([]);
  return (await page.locator('output').allInnerTexts()).join('; ');
}

export async function useInReactApps(
  parent: string,
  tarball: string,
  tell: (command: string, answer: string) => void,
): Promise<void> {
  const browser = await chromium.launch(withoutGpu());
  try {
    for (const { name, packages, folder, files, server } of APPS) {
      const project = join(parent, name);
      cpSync(join('examples', name), project, { recursive: true });
      for (const [path, text] of Object.entries({ ...COMPONENTS, ...files }))
        writeFileSync(join(project, folder, path), text);
      cpSync('public/models/age.rung', join(project, 'public/mine.rung'));
      cpSync(FACE, join(project, 'public/face.webp'));
      run(project, 'npm', 'install', '--no-audit', '--no-fund', tarball, ...packages);
      // Each build checks its types.
      run(project, 'npm', 'run', 'build');
      tell(`rung/react under ${server}`, await whileServing(project, server, browser, useHooks));
    }
  } finally {
    await browser.close();
  }
}
