'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { Notice } from '@/lib/ui/notice';
import { Select } from '@/lib/ui/select';
import { Table } from '@/lib/ui/table';
import type { Scale } from '@/lib/ordinal';
import { errorsByColumn, groupColumns, groupTable, groupVerdict, type GroupError } from '@/lib/ordinal/wording';
import type { ScoredItem } from '@/lib/studio';

/** The group's error as a dot, and its interval as a line, on an axis from zero to `most`. */
function ErrorBar({ group: { mae, confidence }, most }: { group: GroupError; most: number }): ReactElement {
  const percent = (error: number): string => `${(100 * error) / most}%`;
  return (
    <span aria-hidden className="relative block h-3 w-40 shrink-0 border-l border-edge max-md:hidden">
      {confidence && (
        <span
          className="absolute top-1 h-1 rounded-full bg-accent/40"
          style={{ left: percent(confidence.low), width: percent(confidence.high - confidence.low) }}
        />
      )}
      <span
        className="absolute top-0.5 size-2 -translate-x-1/2 rounded-full bg-accent"
        style={{ left: percent(mae) }}
      />
    </span>
  );
}

export function Groups({ scored, scale }: { scored: readonly ScoredItem[]; scale: Scale }): ReactElement {
  const headings = useMemo(() => groupColumns(scored), [scored]);
  const [chosen, setChosen] = useState<string>();
  const column = headings.find((heading) => heading === chosen) ?? headings.at(0);
  const errors = useMemo(
    () => (column === undefined ? undefined : errorsByColumn(scored, column, scale)),
    [scored, column, scale],
  );
  if (!errors) {
    return (
      <Notice title="There is nothing to group by">
        Does the model do worse for one site, camera or sex? Give your label table a column for each, and add the table
        again. No new run is needed.
      </Notice>
    );
  }
  const { columns, rows } = groupTable(errors);
  const most = Math.max(...errors.groups.map(({ mae, confidence }) => confidence?.high ?? mae)) || 1;
  return (
    <>
      <Select
        label="Group by"
        className="max-w-64"
        options={headings.map((value) => ({ value, label: value }))}
        value={column}
        onChange={setChosen}
      />
      <p className="text-sm wrap-anywhere">{groupVerdict(errors)}</p>
      <Table
        label="Error by group"
        columns={columns}
        rows={rows.map(([name, count, error, ...rest], row) => [
          name,
          count,
          <span key="error" className="flex items-center gap-2">
            <span className="min-w-10">{error}</span>
            <ErrorBar group={errors.groups[row]} most={most} />
          </span>,
          ...rest,
        ])}
      />
    </>
  );
}
