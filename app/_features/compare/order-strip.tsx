'use client';
import type { ReactElement } from 'react';
import { Thumbnail } from '@/app/_components/thumbnail';
import { sourceOf, type LabelledItem } from '@/lib/studio';
import { useWidth } from '@/lib/ui/use-size';

/** In pixels. */
const LEAST_WIDTH = 52;

/** Pictures from all along the order, with its two ends. */
export function OrderStrip({ order }: { order: readonly LabelledItem[] }): ReactElement {
  const [measured, width] = useWidth(800);
  const count = Math.min(order.length, Math.max(2, Math.floor(width / LEAST_WIDTH)));
  const shown = Array.from({ length: count }, (_, i) => order[Math.round((i * (order.length - 1)) / (count - 1))]);
  return (
    <div
      ref={measured}
      role="img"
      aria-label={`The order so far, from ${order[0].name} up to ${order.at(-1)?.name}`}
      className="flex h-12 w-full gap-0.5"
    >
      {shown.map((item) => (
        <Thumbnail key={item.id} of={sourceOf(item)} className="h-full min-w-0 flex-1 rounded object-cover" />
      ))}
    </div>
  );
}
