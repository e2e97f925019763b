/** The settings of `readSamples` as flags, and back. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import Papa from 'papaparse';
import {
  LIMITS,
  type Column,
  type FolderSource,
  type LabelSource,
  type NameSource,
  type ParsedTable,
  type ReadSettings,
  type SubjectSource,
  type TableSettings,
} from '../../lib/ordinal';
import { wholeNumber } from '../arguments';

export interface LabelFlags {
  /** Absent if no flag about the labels was given. */
  reading?: ReadSettings;
  verbose?: boolean;
}

export function columnOf(text: string): Column {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** A row of CSV, so that a label may hold a comma. */
export function listOf(text: string): string[] {
  return Papa.parse<string[]>(text, { delimiter: ',' })
    .data.flat()
    .map((item) => item.trim());
}

function pathSource(text: string, others: string): FolderSource | NameSource | { from: 'none' } {
  if (text === 'none' || text === 'folder') return { from: text };
  const [, index] = /^folder:(-?\d+)$/.exec(text) ?? [];
  if (index) return { from: 'folder', index: Number(index) };
  const [, before, pick, after] = /^name:(.*)\{(.+?)\}(.*)$/s.exec(text) ?? [];
  if (pick) return { from: 'name', example: before + pick + after, pick, at: before.length };
  throw new InvalidArgumentError(`Give ${others}, folder, folder:N, none, or an example such as "name:001A{02}.jpg".`);
}

function labelSource(text: string): LabelSource {
  return text === 'table' || text === 'stars' ? { from: text } : pathSource(text, 'table, stars');
}

function subjectSource(text: string): SubjectSource {
  const [, column] = /^column:(.+)$/s.exec(text) ?? [];
  return column ? { from: 'column', column: columnOf(column) } : pathSource(text, 'column:NAME');
}

function oneOf<const T extends string>(text: string, choices: readonly T[]): T {
  if (choices.includes(text as T)) return text as T;
  throw new InvalidArgumentError(`Give ${choices.map((choice) => `"${choice}"`).join(' or ')}.`);
}

function isYes(text: string): boolean {
  return oneOf(text, ['yes', 'no']) === 'yes';
}

/** `ownScale` adds the flags that shape the scale, which a model that exists has already. */
export function addLabelFlags(command: Command, ownScale = false): void {
  const settings: ReadSettings = {};
  let chosen: TableSettings | undefined;
  const table = (): TableSettings => chosen ?? (settings.table ??= {});
  // The order of the flags matters, so each is applied as it is parsed.
  const add = (flags: string, help: string, apply: (text: string) => unknown): void => {
    command.addOption(
      new Option(flags, help).argParser((text) => {
        apply(text);
        command.setOptionValue('reading', settings);
        return text;
      }),
    );
  };
  const named = (file: string): TableSettings => ((settings.tables ??= {})[file] ??= {});

  command.optionsGroup('Labels:');
  add(
    '--labels <source>',
    'table; stars, the ratings from a photo manager; folder; folder:N, where 0 is the outermost and -1 holds the picture; or a part of the file name, shown on an example: "name:001A{02}.jpg"',
    (text) => (settings.labels = labelSource(text)),
  );
  add(
    '--subject <source>',
    'what pictures of the same thing share: column:NAME, none, or a folder or name as for --labels',
    (text) => (settings.subject = subjectSource(text)),
  );
  if (ownScale) {
    add('--order <labels>', 'the levels, lowest first: green,ripe,brown', (text) => (settings.order = listOf(text)));
    add('--bands <n>', 'put numbers into this many bands', (text) => {
      settings.bands = wholeNumber(2, LIMITS.levels)(text);
    });
  }
  add('--ignore <labels>', 'labels that mean "no label": 99,999', (text) => (settings.ignore = listOf(text)));
  add('--decimal <mark>', '"." or ","', (text) => (settings.decimal = oneOf(text, ['.', ','])));
  add('--ratings <rule>', 'for several ratings of a picture: median, mean or each', (text) => {
    settings.ratings = oneOf(text, ['median', 'mean', 'each']);
  });
  add('--model-stars <yes|no>', 'whether stars that Rung wrote count as labels', (text) => {
    settings.modelStars = isYes(text);
  });
  add('--one-star <yes|no>', 'whether one star is a label, where nearly every picture has it', (text) => {
    settings.oneStar = isYes(text);
  });
  add('--zip-encoding <name>', 'of the names in an old zip, such as gb18030', (text) => (settings.zipEncoding = text));
  add('--picture <name=path>', 'which picture a name in a table means; no path leaves its rows out', (text) => {
    const [name, ...path] = text.split('=');
    settings.namesakes = { ...settings.namesakes, [name]: path.join('=') || null };
  });
  command.option('-v, --verbose', 'list every file that is left out');

  command.optionsGroup('Tables (a column is its heading, or its position from 0):');
  add('--table <file>', 'apply the flags that follow to this table alone', (file) => (chosen = named(file)));
  add('--file-column <column>', 'the names of the pictures', (text) => (table().fileColumn = columnOf(text)));
  add('--label-column <column>', 'the labels; repeat it for several raters', (text) => {
    table().labelColumn = [table().labelColumn ?? [], columnOf(text)].flat();
  });
  add('--votes <yes|no>', 'whether the label columns count the votes for each mark', (text) => {
    table().votes = isYes(text);
  });
  add('--boxes <yes|no>', 'whether its boxes are the samples, rather than whole pictures', (text) => {
    table().boxes = isYes(text);
  });
  add('--subject-column <column>', 'what pictures of the same thing share; "" for none', (text) => {
    table().subjectColumn = text === '' ? null : columnOf(text);
  });
  add('--split-column <column>', 'train, val or test; "" for none', (text) => {
    table().splitColumn = text === '' ? null : columnOf(text);
  });
  add('--header-row <n>', 'from 1, or 0 for none', (text) => (table().headerRow = wholeNumber(0)(text)));
  add('--sheet <name>', "a workbook's sheet", (text) => (table().sheet = text));
  add('--separator <mark>', 'such as ";", or "tab"', (text) => (table().separator = text === 'tab' ? '\t' : text));
  add('--encoding <name>', 'such as windows-1252', (text) => (table().encoding = text));
  add('--skip-table <file>', 'leave this table out', (file) => (named(file).skip = true));
}

function sourceText(source: LabelSource): string {
  if (source.from === 'folder' && source.index !== undefined) return `folder:${source.index}`;
  if (source.from !== 'name') return source.from;
  const { example, pick, at = example.indexOf(pick) } = source;
  return `name:${example.slice(0, at)}{${pick}}${example.slice(at + pick.length)}`;
}

/** Its heading, if that can mean no other column. */
function columnText(column: Column, { columns }: ParsedTable): string {
  if (typeof column === 'string') return column;
  const heading = columns[column];
  const isUnique = columns.filter((other) => other.toLowerCase() === heading.toLowerCase()).length === 1;
  return isUnique && !/^(Column )?\d+$/.test(heading) ? heading : String(column);
}

function flag(name: string, value: string | boolean | undefined): string[] {
  return value === undefined ? [] : [name, typeof value === 'string' ? value : value ? 'yes' : 'no'];
}

/** The words that make a question's choice. */
export function wordsFor(settings: ReadSettings, parsedTables: readonly ParsedTable[]): string[] {
  const { labels, order, ignore, decimal, ratings, modelStars, oneStar, zipEncoding, tables = {} } = settings;
  const tableWords = parsedTables.flatMap((parsed) => {
    if (!Object.hasOwn(tables, parsed.file)) return [];
    const { skip, encoding, sheet, votes, subjectColumn, fileColumn = [], labelColumn = [] } = tables[parsed.file];
    if (skip) return ['--skip-table', parsed.file];
    return [
      ...(parsedTables.length > 1 ? ['--table', parsed.file] : []),
      ...flag('--encoding', encoding),
      ...flag('--sheet', sheet),
      ...flag('--votes', votes),
      ...flag(
        '--subject-column',
        subjectColumn === undefined ? undefined : subjectColumn === null ? '' : columnText(subjectColumn, parsed),
      ),
      ...[fileColumn].flat().flatMap((column) => ['--file-column', columnText(column, parsed)]),
      ...[labelColumn].flat().flatMap((column) => ['--label-column', columnText(column, parsed)]),
    ];
  });
  return [
    ...flag('--labels', labels && sourceText(labels)),
    ...flag('--order', order && Papa.unparse([order])),
    ...flag('--ignore', ignore && Papa.unparse([ignore])),
    ...flag('--decimal', decimal),
    ...flag('--ratings', ratings),
    ...flag('--model-stars', modelStars),
    ...flag('--one-star', oneStar),
    ...flag('--zip-encoding', zipEncoding),
    ...Object.entries(settings.namesakes ?? {}).flatMap(([name, path]) => ['--picture', `${name}=${path ?? ''}`]),
    ...tableWords,
  ];
}
