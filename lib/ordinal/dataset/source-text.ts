/** Where the labels came from, in a sentence. */
import { distinct } from '../math/lists';
import { quote, some } from '../text/typed';
import type { LabelSource, ParsedTable } from './types';

function inTables(tables: readonly ParsedTable[]): string {
  const columnsOf = ({ columns, labelColumns, labelGroup }: ParsedTable): string => {
    const names = some(labelColumns.map((column) => columns[column]));
    const kinds = {
      raters: `the raters' columns ${names}`,
      tags: 'the tags',
      'one-hot': `the one-hot columns ${names}`,
      votes: `the mean of the votes in the columns ${names}`,
    };
    return labelGroup ? kinds[labelGroup] : `the column ${names}`;
  };
  const used = tables.filter(({ matched, labelColumns }) => matched > 0 && labelColumns.length > 0);
  const files = used.length > 3 ? `${used.length} tables` : used.map(({ file }) => file).join(' and ');
  return `${distinct(used.map(columnsOf)).slice(0, 3).join(' and ')} of ${files}`;
}

export interface Use {
  readonly source: LabelSource;
  readonly labels: readonly string[];
}

export function sourceText(uses: readonly Use[], tables: readonly ParsedTable[]): string {
  const phrases = uses.flatMap(({ source, labels }) => {
    if (labels.length === 0 || source.from === 'none') return [];
    if (source.from === 'table') return inTables(tables);
    if (source.from === 'name') return `the file names (${quote(source.pick)} in ${source.example})`;
    return source.from === 'stars' ? "the pictures' star ratings" : `the folders' names (${some(distinct(labels), 3)})`;
  });
  return phrases.length > 0 ? `The labels come from ${phrases.join(', and from ')}.` : 'No labels were found.';
}
