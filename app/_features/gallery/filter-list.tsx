'use client';
import type { ReactElement } from 'react';
import { Toolbar } from 'react-aria-components/Toolbar';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import { LevelMark } from '@/app/_components/level-mark';
import { useLevels } from '@/app/_state/studio';
import { grouped } from '@/lib/ordinal/wording';
import { dropTarget } from './dragging';
import { Histogram } from './histogram';
import { showFilter } from './selection';
import type { Shown } from './use-shown';

/** The levels with their counts. Each shows its pictures, and takes those dropped on it. */
export function FilterList({ shown: { filters, filter, range } }: { shown: Shown }): ReactElement {
  const levels = useLevels();
  const long = levels.length > SHORT_SCALE;
  const chips = long ? [...filters.filter(({ level }) => level === undefined), ...(range ? [filter] : [])] : filters;
  return (
    <div className="flex flex-col gap-1">
      {long && (
        <Histogram
          levels={levels}
          counts={filters.flatMap(({ level, pictures }) => (level === undefined ? [] : pictures.length))}
          range={range}
        />
      )}
      <Toolbar aria-label="Levels" className="flex flex-wrap gap-1">
        {chips.map(({ key, title, level, pictures, drop }) => (
          <button
            key={key}
            type="button"
            aria-label={`${title}: ${grouped(pictures.length)}`}
            aria-pressed={key === filter.key}
            {...dropTarget(drop)}
            className="flex h-8 max-w-56 cursor-pointer items-center gap-1.5 rounded-full border border-line px-2.5 text-sm -outline-offset-2 hover:bg-sunken aria-pressed:border-accent aria-pressed:bg-accent-soft data-over:focus-ring max-md:h-7 max-md:px-2 max-md:text-xs"
            onClick={() => showFilter(key === filter.key ? 'all' : key)}
          >
            {level !== undefined && <LevelMark level={level} levelCount={levels.length} />}
            <span className="truncate font-semibold">{title}</span>
            <span className="border-l border-line pl-1.5 text-xs text-muted tabular-nums">
              {grouped(pictures.length)}
            </span>
          </button>
        ))}
      </Toolbar>
    </div>
  );
}
