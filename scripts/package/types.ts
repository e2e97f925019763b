import { generateDtsBundle } from 'dts-bundle-generator';
import ts from 'typescript';

const FOLDER = '.cache/types';

/** The library's declarations as one file, which suits every way of resolving modules. `npm test` checks the types. */
export function libraryTypes(): string {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const emitting = { noEmit: false, incremental: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  ts.createProgram(['lib/ordinal/index.ts'], {
    ...options,
    ...emitting,
    rootDir: 'lib/ordinal',
    outDir: FOLDER,
  }).emit();
  const entry = { filePath: `${FOLDER}/index.d.ts`, output: { noBanner: true } };
  return generateDtsBundle([entry], { preferredConfigPath: 'tsconfig.json' })[0];
}
