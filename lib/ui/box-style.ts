import type { CSSProperties } from 'react';

/** Places an element on its parent, by a box in fractions of that. */
export function boxStyle({ x, y, width, height }: Record<'x' | 'y' | 'width' | 'height', number>): CSSProperties {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}
