'use client';
import { useRef, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import { axisLabels } from '@/lib/ui/axis-labels';
import { levelColour } from '@/lib/ui/level-colour';
import { useWidth } from '@/lib/ui/use-size';
import { counted } from '@/lib/ordinal/wording';
import type { ProjectLevel } from '@/lib/studio';
import { showFilter } from './selection';

interface HistogramProps {
  levels: readonly ProjectLevel[];
  counts: readonly number[];
  /** The first and the last level that are on show. */
  range?: readonly number[];
}

/** The least room for a level's name, in pixels. */
const LABEL_WIDTH = 48;

/** A long scale's counts. Dragging across it shows a range of levels, and so do the keys of its two ends. */
export function Histogram({ levels, counts, range }: HistogramProps): ReactElement {
  const [ref, width] = useWidth(800);
  const start = useRef<number>(undefined);
  const last = levels.length - 1;
  const [from, to] = range ?? [0, last];
  const most = Math.max(1, ...counts);
  const { named } = axisLabels(levels, width / levels.length, LABEL_WIDTH);
  const percent = (place: number): string => `${(100 * place) / levels.length}%`;

  function brush(...ends: number[]): void {
    const [low, high] = ends.map((end) => Math.max(0, Math.min(last, end))).sort((a, b) => a - b);
    if (low === 0 && high === last) showFilter('all');
    else if (low !== from || high !== to) showFilter('range', [levels[low].id, levels[high].id]);
  }

  function levelAt({ clientX, currentTarget }: PointerEvent): number {
    return Math.floor((levels.length * (clientX - currentTarget.getBoundingClientRect().left)) / width);
  }

  function press(event: PointerEvent): void {
    const grip = (event.target as HTMLElement).dataset.end;
    start.current = grip === undefined ? levelAt(event) : [to, from][Number(grip)];
    event.currentTarget.setPointerCapture(event.pointerId);
    if (grip === undefined) brush(start.current, start.current);
  }

  function step(event: KeyboardEvent, end: number): void {
    const steps = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -10,
      PageUp: 10,
      Home: -last,
      End: last,
    };
    const by = (steps as Partial<Record<string, number>>)[event.key];
    if (by === undefined) return;
    event.preventDefault();
    if (end === 0) brush(Math.min(to, from + by), to);
    else brush(from, Math.max(from, to + by));
  }

  return (
    <div
      ref={ref}
      role="group"
      aria-label="Pictures by label"
      className="relative mx-2 cursor-crosshair touch-none pb-5 select-none"
      onPointerDown={press}
      onPointerMove={(event) => start.current !== undefined && brush(start.current, levelAt(event))}
      onLostPointerCapture={() => (start.current = undefined)}
    >
      <div aria-hidden className="flex h-12 items-end border-b border-edge">
        {levels.map(({ id, label }, level) => (
          <div
            key={id}
            title={`${label}: ${counted(counts[level], 'picture')}`}
            className="flex h-full min-w-0 flex-1 items-end justify-center"
          >
            <div
              className="w-5/6 rounded-t-xs"
              style={{
                height: counts[level] && `max(2px, ${(100 * counts[level]) / most}%)`,
                background: levelColour(level, levels.length),
                opacity: level >= from && level <= to ? 1 : 0.25,
              }}
            />
          </div>
        ))}
      </div>
      {levels.map(
        ({ id, label }, level) =>
          named(level) && (
            <span
              key={id}
              aria-hidden
              className="absolute bottom-0.5 max-w-12 -translate-x-1/2 truncate text-xs text-muted"
              style={{ left: percent(level + 0.5) }}
            >
              {label}
            </span>
          ),
      )}
      {[from, to].map((level, end) => (
        <div
          key={end}
          role="slider"
          tabIndex={0}
          data-end={end}
          aria-label={end === 0 ? 'First label shown' : 'Last label shown'}
          aria-valuemin={0}
          aria-valuemax={last}
          aria-valuenow={level}
          aria-valuetext={levels[level].label}
          className="absolute top-0 flex h-12 w-4 cursor-ew-resize items-center rounded -outline-offset-1 before:h-7 before:w-1.5 before:rounded-full before:bg-ink/70 data-[end=0]:-translate-x-full data-[end=0]:justify-end"
          style={{ left: percent(level + end) }}
          onKeyDown={(event) => step(event, end)}
        />
      ))}
    </div>
  );
}
