import type { ReactElement } from 'react';
import { Table } from '@/app/_ui/table';
import type { ReadResult } from '@/lib/ordinal';
import { counted, grouped } from '@/lib/ordinal/wording';
import { LevelMark } from '../gallery/level-mark';
import { ProblemList } from '../studio/problem-list';
import { FileThumbnail } from './file-thumbnail';

const ROWS = 4;
const LEVELS = 24;

/** The levels that were read, and a few pictures from all over the list. */
export function LabelPreview({ parsed }: { parsed: ReadResult }): ReactElement {
  const { samples, unlabelled, scale, problems } = parsed;
  const counts = scale.levels.map(() => 0);
  for (const { level } of samples) counts[level]++;
  const all: (ReadResult['unlabelled'][number] & Partial<ReadResult['samples'][number]>)[] = [
    ...samples,
    ...unlabelled,
  ];
  const stride = Math.ceil(all.length / ROWS);
  const rows = all
    .filter((_, index) => index % stride === 0)
    .map(({ name, image, level, subject }) => [
      <span key="file" className="flex items-center gap-2 wrap-anywhere">
        <FileThumbnail image={image} />
        {name}
      </span>,
      level === undefined ? 'Unlabelled' : scale.levels[level].label,
      subject ?? '',
    ]);
  return (
    <div className="flex flex-col gap-3 rounded-xl border border-line p-3">
      <p className="text-sm font-semibold">
        {counted(samples.length, 'labelled picture')} in {counted(counts.length, 'level')}
        {unlabelled.length > 0 && `, and ${grouped(unlabelled.length)} unlabelled`}
      </p>
      <ol aria-label="Levels that were read" className="flex flex-wrap gap-1.5 text-sm empty:hidden">
        {scale.levels.slice(0, LEVELS).map(({ label }, level) => (
          <li key={level} className="flex items-center gap-1.5 rounded-full bg-sunken px-2.5 py-0.5 wrap-anywhere">
            <LevelMark level={level} levelCount={counts.length} />
            {label} <span className="text-muted">×{grouped(counts[level])}</span>
          </li>
        ))}
        {counts.length > LEVELS && <li className="py-0.5 text-muted">and {counts.length - LEVELS} more</li>}
      </ol>
      <Table label="Some of the pictures" columns={['File', 'Label', 'Subject']} rows={rows} />
      <ProblemList problems={problems.filter(({ question }) => !question)} />
    </div>
  );
}
