'use client';
import { useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { useCallback, useId, useMemo, useRef, type HTMLAttributes, type ReactElement, type Ref } from 'react';
import { range, sum } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { classes } from '@/lib/ui/classes';
import { useWidth } from '@/lib/ui/use-size';
import { LevelMark } from './level-mark';
import { layOut, rowOf, type Row } from './rows';
import { useTileSize } from './tile-size';

/** In pixels. */
const TITLE_HEIGHT = 40;
const CAPTION_HEIGHT = 20;

export const BADGE = 'max-w-full truncate rounded px-1 text-[11px]/4 font-semibold';

export function tileStyle(isSelected: boolean): string {
  return classes(
    'relative flex min-w-0 cursor-pointer touch-manipulation flex-col rounded-lg p-1 select-none',
    isSelected ? 'bg-accent-soft ring-2 ring-accent ring-inset' : 'hover:bg-sunken',
  );
}

export interface GridSection {
  title?: string;
  level?: number;
  pictures: readonly unknown[];
}

interface GridLayout<Section> {
  rows: Row<Section>[];
  columns: number;
  virtual: Virtualizer<HTMLDivElement, Element>;
  attach: { scroller: Ref<HTMLDivElement>; content: Ref<HTMLDivElement> };
  firstInView(): number;
  /** Takes the focus, and brings that place into view. */
  reveal(place: number): void;
}

/** Only the rows in view exist, so a grid's cost does not grow with the project. A bar may cover some of its foot. */
export function useGridLayout<Section extends GridSection>(
  sections: readonly Section[],
  covered = 0,
  offset = 0,
): GridLayout<Section> {
  const scroller = useRef<HTMLDivElement>(null);
  const [content, width] = useWidth(800);
  const columns = Math.max(1, Math.floor(width / useTileSize()));
  const rows = useMemo(() => layOut(sections, columns), [sections, columns]);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtual = useVirtualizer({
    count: rows.length,
    overscan: 1,
    paddingEnd: covered,
    scrollPaddingStart: TITLE_HEIGHT,
    scrollPaddingEnd: covered,
    initialOffset: offset,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index].kind === 'title' ? TITLE_HEIGHT : width / columns + CAPTION_HEIGHT),
    // The virtualiser lays the rows out again when this function changes.
    getItemKey: useCallback((index: number) => `${index}:${rows[index].kind}:${width}`, [rows, width]),
  });
  return {
    rows,
    columns,
    virtual,
    attach: { scroller, content },
    firstInView: () => rows.slice(virtual.range?.startIndex).find((row) => row.kind === 'tiles')?.first ?? 0,
    reveal(place) {
      scroller.current?.focus({ preventScroll: true });
      if (place >= 0) virtual.scrollToIndex(rowOf(rows, place));
    },
  };
}

interface TileGridProps<Section> extends HTMLAttributes<HTMLDivElement> {
  layout: GridLayout<Section>;
  levelCount: number;
  /** A place among all the sections' pictures, or −1. */
  cursor: number;
  /** Its element needs the attributes that it is given. */
  tile: (place: number, section: Section, attributes: HTMLAttributes<HTMLDivElement>) => ReactElement;
  rowProps?: (section: Section) => HTMLAttributes<HTMLElement>;
}

export function TileGrid<Section extends GridSection>(props: TileGridProps<Section>): ReactElement {
  const { layout, levelCount, cursor, tile, rowProps, ...listbox } = props;
  const {
    rows,
    columns,
    virtual,
    attach: { scroller, content },
  } = layout;
  const id = useId();
  const shown = virtual.getVirtualItems();
  const total = sum(rows.map((row) => (row.kind === 'tiles' ? row.count : 0)));
  const cursorRow = rowOf(rows, cursor);
  const tileAt = (place: number, section: Section): ReactElement =>
    tile(place, section, { id: `${id}-${place}`, role: 'option', 'aria-posinset': place + 1, 'aria-setsize': total });
  return (
    <div
      {...listbox}
      ref={scroller}
      role="listbox"
      aria-activedescendant={shown.some(({ index }) => index === cursorRow) ? `${id}-${cursor}` : undefined}
      tabIndex={0}
      className="group absolute inset-0 overflow-y-auto px-2 -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable] aria-[activedescendant]:outline-none"
    >
      <div ref={content} className="relative" style={{ height: virtual.getTotalSize() }}>
        {shown.map(({ index, start, size }) => {
          const row = rows[index];
          const { title, level, pictures } = row.section;
          return (
            <div
              key={index}
              {...rowProps?.(row.section)}
              className="absolute inset-x-0 rounded-lg data-over:bg-accent-soft"
              style={{ top: start, height: size }}
            >
              {row.kind === 'title' ? (
                <div aria-hidden className="flex h-full items-center gap-2 px-1.5 pt-2.5 text-sm">
                  {level !== undefined && <LevelMark level={level} levelCount={levelCount} />}
                  <span className="truncate font-semibold">{title}</span>
                  <span className="shrink-0 text-muted tabular-nums">· {counted(pictures.length, 'picture')}</span>
                </div>
              ) : (
                <div className="grid h-full gap-0.5 py-px" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
                  {range(row.count).map((column) => tileAt(row.first + column, row.section))}
                </div>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
