import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

/** What the linter says of the browsers, were `code` the content of an existing file. */
async function complaints(code: string, filePath: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.filter(({ fatal, message }) => fatal || /not supported/.test(message)).map(({ message }) => message);
}

test.each([
  ['AbortSignal.any([])', /AbortSignal\.any.*safari 16\.4/],
  ["URL.canParse('')", /URL\.canParse.*safari 16\.4/],
  ['requestIdleCallback(() => {})', /requestIdleCallback.*Safari 16\.4/],
  ['new Blob().bytes()', /Blob\.bytes.*Safari 16\.4/],
  ['Promise.withResolvers()', /Promise\.withResolvers.*Safari 16\.4/],
  ['new Set().union(new Set())', /Set\.union.*Safari 16\.4/],
])('%s is refused in the app and in the library', async (code, complaint) => {
  for (const file of ['app/_state/studio.ts', 'lib/ordinal/index.ts']) {
    expect(await complaints(code, file)).toContainEqual(expect.stringMatching(complaint));
  }
});

test('what the oldest browsers have passes', async () => {
  const code = 'AbortSignal.timeout(1); structuredClone([2, 1].toSorted()); new OffscreenCanvas(1, 1);';
  expect(await complaints(code, 'lib/ordinal/index.ts')).toEqual([]);
});
