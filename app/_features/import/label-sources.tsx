'use client';
import { useState, type ReactElement } from 'react';
import {
  nameParts,
  type FolderSource,
  type LabelSource,
  type NameSource,
  type ParsedTable,
  type ReadResult,
  type ReadSettings,
  type SubjectSource,
  type TableSettings,
} from '@/lib/ordinal';
import { ENCODINGS } from '@/lib/ordinal/basics';
import { NumberField } from '@/lib/ui/number-field';
import { Select } from '@/lib/ui/select';
import { Table } from '@/lib/ui/table';

interface SourcesProps {
  parsed: ReadResult;
  settings: ReadSettings;
  onChange: (settings: ReadSettings) => void;
}

interface SourceOption<Source> {
  label: string;
  source: Source;
}

const TABLES_SHOWN = 4;
const SEPARATORS = { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Spaces' };

function SourceSelect<Source>(props: {
  label: string;
  sources: readonly SourceOption<Source>[];
  source: Source | undefined;
  onChange: (source: Source | undefined) => void;
}): ReactElement {
  const sources = [{ label: 'The best guess', source: undefined }, ...props.sources];
  const chosen = sources.findIndex(({ source }) => JSON.stringify(source) === JSON.stringify(props.source));
  return (
    <Select
      label={props.label}
      options={sources.map(({ label }, value) => ({ value, label }))}
      value={chosen}
      onChange={(index) => props.onChange(sources[index].source)}
    />
  );
}

function TableFields({ table, set }: { table: ParsedTable; set: (fields: TableSettings) => void }): ReactElement {
  const { file, columns, preview, fileColumn, labelColumns, headerRow, separator, encoding } = table;
  const options = columns.map((label, value) => ({ value, label }));
  return (
    <div role="group" aria-label={file} className="flex min-w-0 flex-col gap-3 rounded-xl border border-line p-3">
      <p className="text-sm font-semibold wrap-anywhere">{file}</p>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">
        <Select label="File column" options={options} value={fileColumn} onChange={(at) => set({ fileColumn: at })} />
        <Select
          label="Label column"
          placeholder="Several"
          options={options}
          value={labelColumns.length === 1 ? labelColumns[0] : undefined}
          onChange={(labelColumn) => set({ labelColumn })}
        />
        {['text', 'xlsx'].includes(table.format) && (
          <NumberField
            label="Row of headings"
            description="0 for none"
            minValue={0}
            step={1}
            value={headerRow}
            onChange={(row) => set({ headerRow: Number.isNaN(row) ? undefined : row })}
          />
        )}
        {table.format === 'text' && (
          <>
            <Select
              label="Separator"
              options={Object.entries(SEPARATORS).map(([value, label]) => ({ value, label }))}
              value={separator}
              onChange={(value) => set({ separator: value })}
            />
            <Select
              label="Encoding"
              options={[...new Set([...Object.keys(ENCODINGS), encoding ?? 'utf-8'])].map((value) => ({
                value,
                label: value,
              }))}
              value={encoding}
              onChange={(value) => set({ encoding: value })}
            />
          </>
        )}
      </div>
      <Table label={`First rows of ${file}`} columns={columns} rows={preview.slice(0, 3)} />
    </div>
  );
}

/** Every place that labels and subjects could come from, shown on the files themselves. */
export function LabelSources({ parsed, settings, onChange }: SourcesProps): ReactElement {
  // Taken once, since other settings may give no table, or the pictures in another order.
  const [{ tables, samples, unlabelled }] = useState(parsed);
  const example = (samples.at(0) ?? unlabelled.at(0))?.name ?? '';
  const lone = parsed.folders.length === 0 && (parsed.paths.get(example) ?? example).split('/').at(-2);
  const inPaths: SourceOption<FolderSource | NameSource>[] = [
    ...parsed.folders.map(({ index, names }) => ({
      label: `The folders ${names.slice(0, 3).join(', ')}`,
      source: { from: 'folder' as const, index },
    })),
    ...(lone ? [{ label: `The folder ${lone}`, source: { from: 'folder' as const, index: -1 } }] : []),
    ...nameParts(example).map((source) => ({ label: `“${source.pick}” in ${example.split('/').at(-1)}`, source })),
  ];
  const none = { label: 'Nowhere', source: { from: 'none' as const } };
  const table = tables.length > 0 ? [{ label: 'The table', source: { from: 'table' as const } }] : [];
  const columns = [...new Set(tables.flatMap((each) => each.columns))].map((column) => ({
    label: `The column ${column}`,
    source: { from: 'column' as const, column },
  }));
  return (
    <div className="flex flex-col gap-4">
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <SourceSelect<LabelSource>
          label="Labels come from"
          sources={[...table, ...inPaths, { label: 'The pictures’ star ratings', source: { from: 'stars' } }, none]}
          source={settings.labels}
          onChange={(labels) => onChange({ ...settings, labels })}
        />
        <SourceSelect<SubjectSource>
          label="Subjects come from"
          sources={[...columns, ...inPaths, none]}
          source={settings.subject}
          onChange={(subject) => onChange({ ...settings, subject })}
        />
      </div>
      {tables.slice(0, TABLES_SHOWN).map(({ file }, index) => (
        <TableFields
          key={file}
          table={parsed.tables.find((each) => each.file === file) ?? tables[index]}
          set={(fields) =>
            onChange({ ...settings, tables: { ...settings.tables, [file]: { ...settings.tables?.[file], ...fields } } })
          }
        />
      ))}
    </div>
  );
}
