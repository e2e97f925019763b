import type { ReactElement } from 'react';
import { Notice } from '@/lib/ui/notice';
import { Table } from '@/lib/ui/table';
import { summarize } from '@/lib/ordinal';
import { figuresBeforeAndAfter, methodText } from '@/lib/ordinal/wording';
import type { Adapted } from './use-adapted';

const ONE_SITTING =
  'Shots from one sitting are much alike, so the figures are too good for another day or light. Photos from other years teach it more.';

export function AdaptedFigures({ report, scale, problems, oneSitting }: Adapted): ReactElement {
  const rows = figuresBeforeAndAfter(report, scale);
  const warnings = [...report.notes, ...problems].map(({ message }) => message);
  if (oneSitting && rows.length > 0) warnings.push(ONE_SITTING);
  return (
    <>
      <p role="status" aria-label="Result" className="font-display text-2xl font-semibold text-balance">
        {summarize(report, scale)}
      </p>
      {rows.length > 0 && (
        <>
          <Table label="Before and after" columns={['On your photos', 'Original model', 'Yours']} rows={rows} />
          <p className="text-sm text-muted">{methodText(report)}</p>
        </>
      )}
      {warnings.map((message) => (
        <Notice key={message} tone="warning">
          {message}
        </Notice>
      ))}
    </>
  );
}
