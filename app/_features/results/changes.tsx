import type { ReactElement } from 'react';
import { Thumbnail } from '@/app/_components/thumbnail';
import type { ChangeTable } from '@/lib/ordinal/wording';
import { Table } from '@/lib/ui/table';

/** The error under each change of light, camera and distance. `example` is the hash of a picture to show them on. */
export function Changes({ table, example }: { table: ChangeTable; example?: string }): ReactElement {
  const rows = table.rows.map(({ look: { veil, ...style }, cells: [name, ...rest] }) => [
    <span key="name" className="flex items-center gap-3">
      {example && (
        <span className="relative isolate size-12 shrink-0 overflow-hidden rounded-md bg-sunken">
          <span className="block" style={style}>
            <Thumbnail of={example} className="size-12 object-cover" />
          </span>
          <span className="absolute inset-0 mix-blend-multiply" style={{ background: veil }} />
        </span>
      )}
      {name}
    </span>,
    ...rest,
  ]);
  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm">{table.summary}</p>
      <Table label="Error by change" columns={table.columns} rows={rows} />
      <p className="text-xs text-muted">{table.method}</p>
    </div>
  );
}
