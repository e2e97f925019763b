import type { ReactElement } from 'react';
import { grouped, type Bar } from '@/lib/ordinal/wording';

/** How many pictures each level got, so that labels from a wrong place are seen at once. */
export function LabelSpread({ bars }: { bars: readonly Bar[] }): ReactElement | null {
  const most = Math.max(0, ...bars.map(({ count }) => count));
  if (most === 0) return null;
  return (
    <ol
      aria-label="Levels that were read"
      className="grid max-w-md grid-cols-[fit-content(45%)_auto_1fr] gap-x-2.5 text-sm"
    >
      {bars.map(({ label, count }, index) => (
        <li key={index} className="col-span-3 grid grid-cols-subgrid items-center">
          <span className="truncate" title={label}>
            {label}
          </span>{' '}
          <span className="text-right text-muted tabular-nums">{grouped(count)}</span>
          <span className="h-2 rounded-full bg-accent" style={{ width: `${(100 * count) / most}%` }} />
        </li>
      ))}
    </ol>
  );
}
