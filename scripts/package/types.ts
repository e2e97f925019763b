import { generateDtsBundle } from 'dts-bundle-generator';
import ts from 'typescript';

const FOLDER = '.cache/types';
const ENTRIES = { 'index.d.ts': 'lib/ordinal/index', 'react.d.ts': 'lib/embed/react' };

/** Each entry's declarations as one file, which suits every way of resolving modules. `npm test` checks the types. */
export function packageTypes(): Record<string, string> {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const emitting = { noEmit: false, incremental: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const sources = Object.values(ENTRIES).map((path) => `${path}.ts`);
  // The declarations must import each other, and not the source.
  ts.createProgram(sources, { ...options, ...emitting, rootDir: '.', outDir: FOLDER }).emit(undefined, (path, text) =>
    ts.sys.writeFile(path, text.replaceAll("'@/lib/ordinal'", `'@/${FOLDER}/lib/ordinal'`)),
  );
  const bundles = generateDtsBundle(
    Object.values(ENTRIES).map((path) => ({ filePath: `${FOLDER}/${path}.d.ts`, output: { noBanner: true } })),
    { preferredConfigPath: 'tsconfig.json' },
  );
  return Object.fromEntries(Object.keys(ENTRIES).map((name, index) => [name, bundles[index]]));
}
