import type { ReactElement, ReactNode } from 'react';

interface TableProps {
  label: string;
  columns: readonly string[];
  /** Each row's first cell heads it. */
  rows: readonly (readonly ReactNode[])[];
}

/** A plain table, which scrolls sideways where it does not fit. */
export function Table({ label, columns, rows }: TableProps): ReactElement {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto rounded-lg">
      <table aria-label={label} className="w-full text-left text-sm tabular-nums">
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className="px-2 py-1.5 text-xs font-semibold text-muted first:pl-0">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([head, ...cells], row) => (
            <tr key={row} className="border-t border-line">
              <th scope="row" className="py-2 pr-2 font-medium">
                {head}
              </th>
              {cells.map((cell, index) => (
                <td key={index} className="px-2 py-2">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
