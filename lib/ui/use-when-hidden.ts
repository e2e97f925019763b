import { useEffect, useEffectEvent, type RefObject } from 'react';

/** Calls back when the element stops being laid out, as in a dialog that closes or a tab that is left. */
export function useWhenHidden(ref: RefObject<HTMLElement | null>, onHidden: () => void): void {
  const tell = useEffectEvent(onHidden);
  useEffect(() => {
    if (!ref.current) return;
    const observer = new ResizeObserver(([{ contentRect }]) => contentRect.width === 0 && tell());
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
}
