import type { ReactElement } from 'react';
import { LabelSpread } from '@/app/_components/label-spread';
import { ProblemList } from '@/app/_components/problem-list';
import { Thumbnail } from '@/app/_components/thumbnail';
import { faultsOf } from '@/app/_state/import-text';
import type { ReadResult } from '@/lib/ordinal';
import { counted, grouped, labelSpread } from '@/lib/ordinal/wording';
import { Table } from '@/lib/ui/table';

const ROWS = 4;

/** The levels that were read, and a few pictures from all over the list. A `partial` table leaves the rest as they are. */
export function LabelPreview({ parsed, partial }: { parsed: ReadResult; partial?: boolean }): ReactElement {
  const { samples, scale, source } = parsed;
  const unlabelled = parsed.unlabelled.filter(({ cleared }) => cleared || !partial);
  const all: (ReadResult['unlabelled'][number] & Partial<ReadResult['samples'][number]>)[] = [
    ...samples,
    ...unlabelled,
  ];
  const stride = Math.ceil(all.length / ROWS);
  const rows = all
    .filter((_, index) => index % stride === 0)
    .map(({ name, image, level, subject }) => [
      <span key="file" className="flex items-center gap-2 wrap-anywhere">
        <Thumbnail of={image} className="size-10 shrink-0 rounded-md object-cover" />
        {name}
      </span>,
      level === undefined ? 'Unlabelled' : scale.levels[level].label,
      subject ?? '',
    ]);
  return (
    <div className="flex flex-col gap-3 rounded-xl border border-line p-3">
      <p className="text-sm font-semibold">
        {counted(samples.length, 'labelled picture')} in {counted(scale.levels.length, 'level')}
        {unlabelled.length > 0 && `, and ${grouped(unlabelled.length)} unlabelled`}
      </p>
      <p className="text-sm wrap-anywhere">{source}</p>
      <LabelSpread bars={labelSpread(scale, samples)} />
      {rows.length > 0 && <Table label="Some of the pictures" columns={['File', 'Label', 'Subject']} rows={rows} />}
      <ProblemList problems={faultsOf(parsed)} />
    </div>
  );
}
