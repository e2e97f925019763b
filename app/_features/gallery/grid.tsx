'use client';
import { useLayoutEffect, useMemo, useRef, type HTMLAttributes, type MouseEvent, type ReactElement } from 'react';
import { TileGrid, useGridLayout } from '@/app/_components/tile-grid';
import { useLevels, useResults } from '@/app/_state/studio';
import { sourceOf, disagreementOf, type LabelledItem } from '@/lib/studio';
import { dropTarget, endDrag, startDrag } from './dragging';
import type { Section } from './filters';
import { lookCloser, pick, selectedOn, useGallery } from './selection';
import { Tile, type TileFacts } from './tile';
import { useGridKeys } from './use-grid-keys';
import type { Shown } from './use-shown';

function gesture(event: MouseEvent, touch: boolean, item: LabelledItem): 'only' | 'toggle' | 'extend' {
  if (event.shiftKey) return 'extend';
  if (event.ctrlKey || event.metaKey) return 'toggle';
  // A finger has no Ctrl key.
  const { selected, restored } = useGallery.getState();
  return touch && (selected !== restored || selected.has(item)) ? 'toggle' : 'only';
}

function useFacts({ query, filter, answers, copies }: Shown): (item: LabelledItem, section: Section) => TileFacts {
  const answered = useResults()?.run.scale.levels;
  const byAnswer = query.answer ?? query.disagreement ?? ['answer', 'disagreement'].includes(query.sort);
  return (item, section) => {
    const answer = answers?.byItem.get(item.id);
    return {
      showLabel: section.title === undefined || filter.key === 'duplicates',
      answer:
        byAnswer && answer && answered
          ? { label: answered[answer.level].label, differs: Boolean(disagreementOf(item, answers)) }
          : undefined,
      burst: answer?.burst,
      copy: copies.get(sourceOf(item)),
    };
  };
}

/** `covered` is how much of its foot the selection's bar can cover. */
export function Grid({ shown, covered }: { shown: Shown; covered: number }): ReactElement {
  const { sections, order, filter, query, range } = shown;
  const levels = useLevels();
  const { selected, cursor, reveal, offset } = useGallery();
  // Safari's clicks do not say what made them.
  const touch = useRef(false);
  const layout = useGridLayout(sections, covered, offset);
  const { virtual } = layout;
  const cursorPlace = useMemo(() => order.findIndex(({ id }) => id === cursor), [order, cursor]);
  const factsOf = useFacts(shown);
  useGridKeys(layout.rows, order, layout.firstInView);

  const [from, to] = range ?? [];
  useLayoutEffect(() => {
    virtual.scrollElement?.scrollTo({ top: useGallery.getState().offset ?? 0 });
  }, [virtual, filter.key, from, to, query]);
  useLayoutEffect(() => () => useGallery.setState({ offset: virtual.scrollOffset ?? 0 }), [virtual]);
  // After every render, since it may be asked for again before a render has seen it answered.
  useLayoutEffect(() => {
    if (!reveal) return;
    useGallery.setState({ reveal: false });
    layout.reveal(cursorPlace);
  });

  function tile(place: number, section: Section, attributes: HTMLAttributes<HTMLDivElement>): ReactElement {
    const item = order[place];
    return (
      <Tile
        key={item.id}
        {...attributes}
        item={item}
        levels={levels}
        facts={factsOf(item, section)}
        selected={selected.has(item)}
        atCursor={place === cursorPlace}
        onPointerDown={({ pointerType }) => (touch.current = pointerType === 'touch')}
        onClick={(event) => pick(order, place, gesture(event, touch.current, item))}
        onDoubleClick={() => touch.current || lookCloser(item, order)}
        onDragStart={(event) => startDrag(event, selected.has(item) ? selectedOn(order, selected) : [item])}
        onDragEnd={endDrag}
      />
    );
  }

  return (
    <TileGrid
      aria-label="Pictures"
      aria-multiselectable
      layout={layout}
      levelCount={levels.length}
      cursor={cursorPlace}
      tile={tile}
      rowProps={({ drop }) => dropTarget(drop)}
    />
  );
}
