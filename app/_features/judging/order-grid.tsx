'use client';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useId, useMemo, useRef, type ReactElement } from 'react';
import { LevelMark } from '@/app/_features/gallery/level-mark';
import { destination, layOut, rowOf } from '@/app/_features/gallery/rows';
import { Thumbnail } from '@/app/_features/gallery/thumbnail';
import { BADGE } from '@/app/_features/gallery/tile';
import { useTileSize } from '@/app/_features/gallery/tile-size';
import { useKeys } from '@/app/_features/keys/use-keys';
import { counted } from '@/lib/ordinal/wording';
import { baseName, type PictureSource } from '@/lib/studio';
import { classes } from '@/lib/ui/classes';
import { useWidth } from '@/lib/ui/use-size';

/** In pixels. */
const HEIGHTS = { title: 40, caption: 20 };

export interface OrderTile {
  key: number;
  source: PictureSource;
  name: string;
  /** Beside its name. */
  answer?: string;
  badge?: { text: string; warns?: boolean };
}

interface OrderGridProps<Item> {
  label: string;
  sections: readonly { title?: string; level?: number; pictures: readonly Item[] }[];
  levelCount: number;
  tileOf: (item: Item) => OrderTile;
  /** A place among all the sections' pictures, or -1. */
  cursor: number;
  onCursor: (place: number) => void;
  onOpen: (place: number) => void;
}

/** Pictures in an order, under their levels. Only the rows in view exist. */
export function OrderGrid<Item>(props: OrderGridProps<Item>): ReactElement {
  const { label, sections, levelCount, tileOf, cursor, onCursor, onOpen } = props;
  const [id, scroller] = [useId(), useRef<HTMLDivElement>(null)];
  const [measured, width] = useWidth(800);
  const columns = Math.max(1, Math.floor(width / useTileSize()));
  const rows = useMemo(() => layOut(sections, columns), [sections, columns]);
  const order = useMemo(() => sections.flatMap(({ pictures }) => pictures), [sections]);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtual = useVirtualizer({
    count: rows.length,
    overscan: 1,
    scrollPaddingStart: HEIGHTS.title,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index].kind === 'title' ? HEIGHTS.title : width / columns + HEIGHTS.caption),
    getItemKey: useCallback((index: number) => `${index}:${rows[index].kind}:${width}`, [rows, width]),
  });
  const [items, cursorRow] = [virtual.getVirtualItems(), rowOf(rows, cursor)];
  useEffect(() => {
    if (cursorRow >= 0) virtual.scrollToIndex(cursorRow);
  }, [virtual, cursorRow]);
  useKeys('order', {
    move(key) {
      const firstInView = rows.slice(virtual.range?.startIndex).find((row) => row.kind === 'tiles')?.first ?? 0;
      const starts = cursor < 0 && key !== 'home' && key !== 'end';
      if (order.length > 0) onCursor(starts ? firstInView : destination(key, rows, cursor, order.length - 1));
      scroller.current?.focus({ preventScroll: true });
    },
    open: () => cursor >= 0 && onOpen(cursor),
  });

  function tile(place: number, title?: string): ReactElement {
    const { key, source, name, answer, badge } = tileOf(order[place]);
    const texts = [name, answer ?? title, badge?.text].filter(Boolean);
    return (
      <div
        key={key}
        id={`${id}-${place}`}
        role="option"
        aria-selected={place === cursor}
        aria-posinset={place + 1}
        aria-setsize={order.length}
        aria-label={texts.join(', ')}
        title={texts.join('\n')}
        className={classes(
          'relative flex min-w-0 cursor-pointer touch-manipulation flex-col rounded-lg p-1 select-none',
          place === cursor ? 'bg-accent-soft ring-2 ring-accent ring-inset' : 'hover:bg-sunken',
        )}
        onClick={({ detail }) => detail > 1 || onCursor(place)}
        onDoubleClick={() => cursor === place && onOpen(place)}
      >
        <div className="relative min-h-0 flex-1">
          <Thumbnail of={source} className="absolute inset-0 size-full rounded-md object-contain" />
          {badge && (
            <span
              className={classes(
                BADGE,
                'absolute bottom-1 left-1',
                badge.warns ? 'bg-warning-soft text-warning' : 'bg-surface',
              )}
            >
              {badge.text}
            </span>
          )}
        </div>
        <div className="flex h-5 shrink-0 items-center justify-between gap-1.5 px-0.5 pt-0.5 text-xs text-muted">
          {answer && <span className="max-w-3/4 shrink-0 truncate font-semibold text-ink">{answer}</span>}
          <span className="truncate">{baseName(name)}</span>
        </div>
      </div>
    );
  }

  return (
    <div className="relative min-h-24 flex-1">
      <div
        ref={scroller}
        role="listbox"
        aria-label={label}
        aria-activedescendant={items.some(({ index }) => index === cursorRow) ? `${id}-${cursor}` : undefined}
        tabIndex={0}
        className="absolute inset-0 overflow-y-auto px-2 -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable] aria-[activedescendant]:outline-none"
      >
        <div ref={measured} className="relative" style={{ height: virtual.getTotalSize() }}>
          {items.map(({ index, start, size }) => {
            const row = rows[index];
            const { title, level, pictures } = row.section;
            const style = { top: start, height: size, gridTemplateColumns: `repeat(${columns}, 1fr)` };
            return row.kind === 'title' ? (
              <div
                key={index}
                aria-hidden
                className="absolute inset-x-0 flex items-center gap-2 px-1.5 pt-2.5 text-sm"
                style={style}
              >
                {level !== undefined && <LevelMark level={level} levelCount={levelCount} />}
                <b className="truncate font-semibold">{title}</b>
                <span className="shrink-0 text-muted tabular-nums">· {counted(pictures.length, 'picture')}</span>
              </div>
            ) : (
              <div key={index} className="absolute inset-x-0 grid gap-0.5 py-px" style={style}>
                {Array.from({ length: row.count }, (_, column) => tile(row.first + column, title))}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
