'use client';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useMedia } from '@/lib/ui/use-media';

/** The least width of a tile, in pixels. Until the user sets one, it depends on the window's width. */
const useSize = create(persist((): { size?: number } => ({}), { name: 'rung:tile-size' }));

export function useTileSize(): number {
  const narrow = useMedia('(width < 48rem)');
  return useSize(({ size }) => size) ?? (narrow ? 96 : 144);
}

export function TileSize(): ReactElement {
  return (
    <input
      type="range"
      aria-label="Size of the thumbnails"
      title="Size of the thumbnails"
      className="mr-1 h-8 w-18 cursor-pointer md:w-28"
      min={72}
      max={264}
      step={24}
      value={useTileSize()}
      onChange={(event) => useSize.setState({ size: event.target.valueAsNumber })}
    />
  );
}
