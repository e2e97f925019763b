/** Dragging the selection onto a level. */
import type { DragEvent, HTMLAttributes } from 'react';
import { labelItems } from '@/app/_state/actions';
import type { Item } from '@/lib/studio';
import type { Section } from './filters';
import { setSelection } from './selection';

const TYPE = 'application/x-rung-pictures';

/** Held here and not in the drag's data, since ids mean nothing to another tab's project. */
let dragged: readonly number[] = [];

export function startDrag(event: DragEvent, items: readonly Item[]): void {
  dragged = items.map(({ id }) => id);
  event.dataTransfer.setData(TYPE, String(items.length));
  event.dataTransfer.effectAllowed = 'move';
}

export function endDrag(): void {
  dragged = [];
}

/** While pictures hover over the element, it has the attribute `data-over`. */
export function dropTarget(drop: Section['drop']): HTMLAttributes<HTMLElement> {
  if (!drop) return {};
  const accept = (event: DragEvent<HTMLElement>): boolean => {
    const ours = dragged.length > 0 && event.dataTransfer.types.includes(TYPE);
    if (ours) event.preventDefault();
    return ours;
  };
  return {
    onDragOver: (event) => event.currentTarget.toggleAttribute('data-over', accept(event)),
    onDragLeave: (event) => event.currentTarget.removeAttribute('data-over'),
    onDrop: (event) => {
      event.currentTarget.removeAttribute('data-over');
      if (!accept(event)) return;
      labelItems(dragged, drop.place);
      setSelection([]);
      endDrag();
    },
  };
}
