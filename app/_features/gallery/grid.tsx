'use client';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { useProject } from '@/app/_state/project';
import { useWidth } from '@/app/_ui/use-width';
import { grouped } from '@/lib/ordinal/wording';
import { inspect } from '../inspector/inspected';
import { dropTarget, endDrag, startDrag } from './dragging';
import { handleKey } from './grid-keys';
import { LevelMark } from './level-mark';
import { pick, selectedOn, useGallery } from './selection';
import { layOut, rowOf, type GalleryFilter } from './filters';
import { Tile, type Copy } from './tile';

/** In pixels. */
const SMALLEST_TILE = 88;
const TITLE_HEIGHT = 36;

function gesture(event: MouseEvent): 'only' | 'toggle' | 'extend' {
  if (event.shiftKey) return 'extend';
  // A finger has no Ctrl key.
  const touch = (event.nativeEvent as PointerEvent).pointerType === 'touch';
  return event.ctrlKey || event.metaKey || touch ? 'toggle' : 'only';
}

/** A filter's pictures. Only the rows in view exist, so its cost does not grow with the project. */
export function Grid({ filter, copies }: { filter: GalleryFilter; copies: ReadonlyMap<string, Copy> }): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const { selected, cursor } = useGallery();
  const scroller = useRef<HTMLDivElement>(null);
  const [measured, width] = useWidth(800);
  const columns = Math.max(3, Math.floor(width / SMALLEST_TILE));
  const { rows, order } = useMemo(() => layOut(filter.sections, columns), [filter, columns]);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtual = useVirtualizer({
    count: rows.length,
    overscan: 2,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index].kind === 'title' ? TITLE_HEIGHT : width / columns),
    // The virtualiser lays the rows out again when this function changes.
    getItemKey: useCallback((index: number) => `${index}:${rows[index].kind}:${width}`, [rows, width]),
  });
  const items = virtual.getVirtualItems();
  const cursorPlace = useMemo(() => order.findIndex(({ id }) => id === cursor), [order, cursor]);
  const cursorRow = useMemo(() => rowOf(rows, cursorPlace), [rows, cursorPlace]);

  function tile(place: number): ReactElement {
    const picture = order[place];
    return (
      <Tile
        key={picture.id}
        id={`picture-${picture.id}`}
        aria-posinset={place + 1}
        aria-setsize={order.length}
        picture={picture}
        levelLabel={levels.find(({ id }) => id === picture.levelId)?.label ?? 'unlabelled'}
        showLabel={filter.key === 'duplicates'}
        copy={copies.get(picture.hash)}
        selected={selected.has(picture.id)}
        atCursor={place === cursorPlace}
        onClick={(event) => pick(order, place, gesture(event))}
        onDoubleClick={() => inspect(picture.id)}
        onDragStart={(event) => {
          const pictures = selected.has(picture.id) ? selectedOn(order, selected) : [picture];
          startDrag(
            event,
            pictures.map(({ id }) => id),
          );
        }}
        onDragEnd={endDrag}
      />
    );
  }

  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label="Pictures"
      aria-multiselectable
      aria-describedby="gallery-keys"
      aria-activedescendant={items.some(({ index }) => index === cursorRow) ? `picture-${cursor}` : undefined}
      tabIndex={0}
      className="group h-104 overflow-y-auto rounded-xl border border-line px-2 [scrollbar-gutter:stable]"
      onKeyDown={(event) => {
        if (!handleKey(event, rows, order)) return;
        event.preventDefault();
        const moved = useGallery.getState().cursor;
        const place = order.findIndex(({ id }) => id === moved);
        if (place >= 0) virtual.scrollToIndex(rowOf(rows, place));
      }}
    >
      <div ref={measured} className="relative" style={{ height: virtual.getTotalSize() + 8 }}>
        {items.map(({ index, start, size }) => {
          const row = rows[index];
          const { title, level, pictures, drop } = row.section;
          return (
            <div
              key={index}
              {...dropTarget(drop)}
              className="absolute inset-x-0 rounded-lg data-over:bg-accent-soft"
              style={{ top: start, height: size }}
            >
              {row.kind === 'title' ? (
                <div aria-hidden className="flex h-full items-center gap-2 px-1 pt-1.5 text-sm">
                  {level !== undefined && <LevelMark level={level} levelCount={levels.length} />}
                  <span className="truncate font-semibold">{title}</span>
                  <span className="text-muted tabular-nums">{grouped(pictures.length)}</span>
                </div>
              ) : (
                <div className="grid h-full gap-1.5 p-0.75" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
                  {Array.from({ length: row.count }, (_, column) => tile(row.first + column))}
                </div>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
