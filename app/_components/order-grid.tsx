'use client';
import { useEffect, useMemo, type HTMLAttributes, type ReactElement } from 'react';
import { baseName, type PictureSource } from '@/lib/studio';
import { classes } from '@/lib/ui/classes';
import { useKeys } from './keys/use-keys';
import { destination, rowOf } from './rows';
import { Thumbnail } from './thumbnail';
import { BADGE, TileGrid, tileStyle, useGridLayout, type GridSection } from './tile-grid';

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
  sections: readonly (Omit<GridSection, 'pictures'> & { pictures: readonly Item[] })[];
  levelCount: number;
  tileOf: (item: Item) => OrderTile;
  /** A place among all the sections' pictures, or -1. */
  cursor: number;
  onCursor: (place: number) => void;
  onOpen: (place: number) => void;
}

/** Pictures in an order, under their levels. */
export function OrderGrid<Item>(props: OrderGridProps<Item>): ReactElement {
  const { label, sections, levelCount, tileOf, cursor, onCursor, onOpen } = props;
  const layout = useGridLayout(sections);
  const { rows, virtual } = layout;
  const order = useMemo(() => sections.flatMap(({ pictures }) => pictures), [sections]);
  const cursorRow = rowOf(rows, cursor);
  useEffect(() => {
    if (cursorRow >= 0) virtual.scrollToIndex(cursorRow);
  }, [virtual, cursorRow]);

  useKeys('order', {
    move(key) {
      const starts = cursor < 0 && key !== 'home' && key !== 'end';
      if (order.length > 0) onCursor(starts ? layout.firstInView() : destination(key, rows, cursor, order.length - 1));
      layout.reveal(-1);
    },
    open: () => cursor >= 0 && onOpen(cursor),
  });

  function tile(place: number, { title }: GridSection, attributes: HTMLAttributes<HTMLDivElement>): ReactElement {
    const { key, source, name, answer, badge } = tileOf(order[place]);
    const texts = [name, answer ?? title, badge?.text].filter(Boolean);
    return (
      <div
        key={key}
        {...attributes}
        aria-selected={place === cursor}
        aria-label={texts.join(', ')}
        title={texts.join('\n')}
        className={tileStyle(place === cursor)}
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
      <TileGrid aria-label={label} layout={layout} levelCount={levelCount} cursor={cursor} tile={tile} />
    </div>
  );
}
