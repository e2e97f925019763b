import type { CSSProperties, ReactElement } from 'react';
import { grouped, type Bar } from '@/lib/ordinal/wording';

/** How many pictures each level got, so that labels from a wrong place are seen at once. */
export function LabelSpread({ bars }: { bars: readonly Bar[] }): ReactElement | null {
  const most = Math.max(0, ...bars.map(({ count }) => count));
  if (most === 0) return null;
  return (
    <div className="@container">
      {/* Rows where it is narrow, and else columns, which leave more room for the pictures. */}
      <ol
        aria-label="Levels that were read"
        className="grid grid-cols-[fit-content(45%)_auto_1fr] gap-x-2.5 text-sm @2xl:flex @2xl:gap-1 @2xl:text-xs"
      >
        {bars.map(({ label, count }, index) => (
          <li
            key={index}
            className="col-span-3 grid min-w-0 grid-cols-subgrid items-center @2xl:flex @2xl:h-18 @2xl:max-w-28 @2xl:flex-1 @2xl:flex-col-reverse"
            style={{ '--share': count / most } as CSSProperties}
          >
            <span className="max-w-full truncate font-semibold" title={label}>
              {label}
            </span>{' '}
            <span className="text-right text-muted tabular-nums @2xl:order-last">{grouped(count)}</span>
            <span className="h-2 w-[calc(var(--share)*100%)] rounded-sm bg-accent @2xl:mb-0.5 @2xl:h-[calc(var(--share)*2.25rem)] @2xl:w-full" />
          </li>
        ))}
      </ol>
    </div>
  );
}
