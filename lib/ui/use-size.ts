import { useCallback, useState, type RefCallback } from 'react';

type Measured = [RefCallback<Element>, number];

function useLength(initial: number, side: 'offsetWidth' | 'offsetHeight'): Measured {
  const [length, setLength] = useState(initial);
  const ref = useCallback(
    (element: Element | null) => {
      if (!(element instanceof HTMLElement)) return;
      const measure = (): void => void (element[side] > 0 && setLength(element[side]));
      const observer = new ResizeObserver(measure);
      measure();
      observer.observe(element);
      return () => observer.disconnect();
    },
    [side],
  );
  return [ref, length];
}

/** The width in pixels of the element that gets the ref, so that a chart's text need not scale with it. */
export function useWidth(initial: number): Measured {
  return useLength(initial, 'offsetWidth');
}

export function useHeight(initial: number): Measured {
  return useLength(initial, 'offsetHeight');
}
