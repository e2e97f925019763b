'use client';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { inspect } from '@/app/_features/inspector/inspected';
import { useModel } from '@/app/_state/model';
import { useProject } from '@/app/_state/project';
import { counted } from '@/lib/ordinal/wording';
import { acceptedGuess, disagreementOf, hasOwnLabel, levelIndex, type ProjectPicture } from '@/lib/studio';
import { useWidth } from '@/lib/ui/use-size';
import { dropTarget, endDrag, startDrag } from './dragging';
import type { Section } from './filters';
import { LevelMark } from './level-mark';
import { layOut, rowOf } from './rows';
import { pick, selectedOn, useGallery } from './selection';
import { Tile, type TileFacts } from './tile';
import { useGridKeys } from './use-grid-keys';
import type { Shown } from './use-shown';

/** In pixels. */
const TITLE_HEIGHT = 40;
const CAPTION_HEIGHT = 20;

function gesture(event: MouseEvent, touch: boolean, id: number): 'only' | 'toggle' | 'extend' {
  if (event.shiftKey) return 'extend';
  if (event.ctrlKey || event.metaKey) return 'toggle';
  // A finger has no Ctrl key.
  const { selected, restored } = useGallery.getState();
  return touch && (selected !== restored || selected.has(id)) ? 'toggle' : 'only';
}

function useFacts({ query, filter, answers, copies }: Shown): (picture: ProjectPicture, section: Section) => TileFacts {
  const levels = useProject(({ project }) => project.levels);
  const answered = useModel(({ results }) => results?.run.scale.levels);
  const places = useMemo(() => levelIndex(levels), [levels]);
  const byAnswer = query.answer ?? query.disagreement ?? ['answer', 'disagreement'].includes(query.sort);
  return (picture, section) => {
    const [index, answer] = [places.get(picture.levelId), answers?.byPicture.get(picture.id)];
    return {
      level: index === undefined ? undefined : { label: levels[index].label, index, count: levels.length },
      showLabel: section.title === undefined || filter.key === 'duplicates',
      answer:
        byAnswer && answer && answered
          ? { label: answered[answer.level].label, differs: Boolean(disagreementOf(picture, answers)) }
          : undefined,
      ranked: index !== undefined && !hasOwnLabel(picture, places),
      guess: levels[places.get(acceptedGuess(picture, places)) ?? -1]?.label,
      burst: answer?.burst,
      copy: copies.get(picture.hash),
    };
  };
}

interface GridProps {
  shown: Shown;
  /** The least width of a tile. */
  tileSize: number;
  /** How much of its foot the selection's bar can cover. */
  covered: number;
}

/** Only the rows in view exist, so its cost does not grow with the project. */
export function Grid({ shown, tileSize, covered }: GridProps): ReactElement {
  const { sections, order, filter, query, range } = shown;
  const levelCount = useProject(({ project }) => project.levels.length);
  const { selected, cursor, reveal } = useGallery();
  const scroller = useRef<HTMLDivElement>(null);
  // Safari's clicks do not say what made them.
  const touch = useRef(false);
  const [measured, width] = useWidth(800);
  const columns = Math.max(1, Math.floor(width / tileSize));
  const rows = useMemo(() => layOut(sections, columns), [sections, columns]);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtual = useVirtualizer({
    count: rows.length,
    overscan: 1,
    paddingEnd: covered,
    scrollPaddingStart: TITLE_HEIGHT,
    scrollPaddingEnd: covered,
    initialOffset: () => useGallery.getState().offset ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index].kind === 'title' ? TITLE_HEIGHT : width / columns + CAPTION_HEIGHT),
    // The virtualiser lays the rows out again when this function changes.
    getItemKey: useCallback((index: number) => `${index}:${rows[index].kind}:${width}`, [rows, width]),
  });
  const items = virtual.getVirtualItems();
  const cursorPlace = useMemo(() => order.findIndex(({ id }) => id === cursor), [order, cursor]);
  const cursorRow = useMemo(() => rowOf(rows, cursorPlace), [rows, cursorPlace]);
  const factsOf = useFacts(shown);

  useGridKeys(rows, order, () => {
    const row = rows.slice(virtual.range?.startIndex).find((each) => each.kind === 'tiles');
    return row?.first ?? 0;
  });
  const [from, to] = range ?? [];
  useLayoutEffect(() => {
    const element = scroller.current;
    element?.scrollTo({ top: useGallery.getState().offset ?? 0 });
  }, [filter.key, from, to, query]);
  useLayoutEffect(() => {
    const element = scroller.current;
    return () => useGallery.setState({ offset: element?.scrollTop });
  }, []);
  // After every render, since it may be asked for again before a render has seen it answered.
  useLayoutEffect(() => {
    if (!reveal) return;
    useGallery.setState({ reveal: false });
    scroller.current?.focus({ preventScroll: true });
    if (cursorRow >= 0) virtual.scrollToIndex(cursorRow);
  });

  function tile(place: number, section: Section): ReactElement {
    const picture = order[place];
    return (
      <Tile
        key={picture.id}
        id={`picture-${picture.id}`}
        aria-posinset={place + 1}
        aria-setsize={order.length}
        picture={picture}
        facts={factsOf(picture, section)}
        selected={selected.has(picture.id)}
        atCursor={place === cursorPlace}
        onPointerDown={({ pointerType }) => (touch.current = pointerType === 'touch')}
        onClick={(event) => pick(order, place, gesture(event, touch.current, picture.id))}
        onDoubleClick={() => touch.current || inspect(picture.id, order)}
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
      aria-activedescendant={items.some(({ index }) => index === cursorRow) ? `picture-${cursor}` : undefined}
      tabIndex={0}
      className="group absolute inset-0 overflow-y-auto px-2 -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable] aria-[activedescendant]:outline-none"
    >
      <div ref={measured} className="relative" style={{ height: virtual.getTotalSize() }}>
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
                <div aria-hidden className="flex h-full items-center gap-2 px-1.5 pt-2.5 text-sm">
                  {level !== undefined && <LevelMark level={level} levelCount={levelCount} />}
                  <span className="truncate font-semibold">{title}</span>
                  <span className="text-muted tabular-nums">· {counted(pictures.length, 'picture')}</span>
                </div>
              ) : (
                <div className="grid h-full gap-0.5 py-px" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
                  {Array.from({ length: row.count }, (_, column) => tile(row.first + column, row.section))}
                </div>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
