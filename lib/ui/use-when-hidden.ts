import { useEffect, useEffectEvent } from 'react';

/** Calls back when the element stops being laid out, as in a dialog that closes or a tab that is left. */
export function useWhenHidden(element: Element | null, onHidden: () => void): void {
  const tell = useEffectEvent(onHidden);
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(([{ contentRect }]) => contentRect.width === 0 && tell());
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
}
