import { useCallback, useState, type RefCallback } from 'react';

/** The width in pixels of the element that gets the ref, so that a chart's text need not scale with it. */
export function useWidth(initial: number): [RefCallback<Element>, number] {
  const [width, setWidth] = useState(initial);
  const ref = useCallback((element: Element | null) => {
    if (!element) return;
    const observer = new ResizeObserver(([{ contentRect }]) => contentRect.width > 0 && setWidth(contentRect.width));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width];
}
