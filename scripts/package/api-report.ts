/** Every signature that the package exports, as one page. It is committed, so a change to the API shows in the diff. */
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { packageTypes } from './types';

export const API_REPORT = 'api-report.md';

/** Without comments, and by name, so that neither rewording nor moving a declaration changes the report. */
function declarationsOf(text: string): string[] {
  const file = ts.createSourceFile('entry.d.ts', text, ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true });
  const nameOf = (declaration: string): string => declaration.replace(/^(export )?(declare )?\w+ /, '');
  return file.statements
    .map((statement) => printer.printNode(ts.EmitHint.Unspecified, statement, file))
    .filter((declaration) => declaration !== 'export {};')
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
}

export async function apiReport(): Promise<string> {
  const types = packageTypes();
  const library = declarationsOf(types['index.d.ts']);
  const hooks = declarationsOf(types['react.d.ts']).filter((declaration) => !library.includes(declaration));
  const block = (declarations: string[]): string => ['```ts', declarations.join('\n\n'), '```'].join('\n');
  const page = [
    '# The public API',
    '`npm run api-report` writes this file, and `npm test` fails while it is out of date.',
    '## `rung`',
    block(library),
    '## `rung/react`',
    'The types that it shares with `rung` are listed above.',
    block(hooks),
  ];
  return format(page.join('\n\n'), { ...(await resolveConfig(API_REPORT)), filepath: API_REPORT });
}
