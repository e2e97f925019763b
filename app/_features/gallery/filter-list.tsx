'use client';
import type { ReactElement } from 'react';
import { Toolbar } from 'react-aria-components/Toolbar';
import { useProject } from '@/app/_state/project';
import { grouped } from '@/lib/ordinal/wording';
import { dropTarget } from './dragging';
import { levelKeys } from './level-keys';
import { LevelMark } from './level-mark';
import { showFilter } from './selection';
import type { GalleryFilter } from './filters';

/** The levels with their counts. Each shows its pictures, and takes those dropped on it. */
export function FilterList({
  filters,
  shown,
}: {
  filters: readonly GalleryFilter[];
  shown: GalleryFilter;
}): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const keys = levelKeys(levels);
  return (
    <Toolbar
      aria-label="Levels"
      orientation="vertical"
      className="relative flex max-h-36 flex-wrap gap-0.5 overflow-y-auto md:max-h-104 md:flex-col md:flex-nowrap"
    >
      {filters.map(({ key, title, level, count, drop }) => (
        <button
          key={key}
          type="button"
          aria-label={`${title}: ${grouped(count)}`}
          aria-pressed={key === shown.key}
          {...dropTarget(drop)}
          className="flex min-h-9 max-w-full shrink-0 cursor-pointer items-center gap-2 rounded-lg px-2.5 text-left text-sm -outline-offset-2 hover:bg-sunken aria-pressed:bg-accent-soft aria-pressed:font-semibold data-over:focus-ring data-over:-outline-offset-2"
          onClick={() => showFilter(key)}
        >
          {level !== undefined && <LevelMark level={level} levelCount={levels.length} />}
          <span className="truncate">{title}</span>
          {level !== undefined && keys[level] && keys[level] !== title && (
            <kbd className="rounded border border-line px-1 font-sans text-[11px] text-muted max-md:hidden">
              {keys[level]}
            </kbd>
          )}
          <span className="ml-auto text-muted tabular-nums">{grouped(count)}</span>
        </button>
      ))}
    </Toolbar>
  );
}
