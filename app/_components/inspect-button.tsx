'use client';
import type { ReactElement } from 'react';
import { inspect } from '@/app/_state/dialogs';
import { sourceOf, type Item } from '@/lib/studio';
import { Thumbnail } from './thumbnail';

interface InspectButtonProps {
  label: string;
  item: Item;
  /** The items that the inspector's arrows step through. */
  among: readonly Item[];
}

/** A card's thumbnail, which opens its picture large. */
export function InspectButton({ label, item, among }: InspectButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      className="cursor-zoom-in overflow-hidden rounded-lg"
      onClick={() => inspect(item.id, among)}
    >
      <Thumbnail of={sourceOf(item)} className="aspect-4/3 w-full object-contain" />
    </button>
  );
}
