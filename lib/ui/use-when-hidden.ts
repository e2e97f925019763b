import { useEffect, useEffectEvent } from 'react';

/** No event tells of a style that hides an element, or of a `<details>` around it that closes. */
const CHECK_MS = 300;

function isHidden(element: Element): boolean {
  if (element.getClientRects().length === 0 || getComputedStyle(element).visibility !== 'visible') return true;
  // eslint-disable-next-line tscompat/tscompat -- It is called only where it exists, which is from Safari 17.4.
  return element.checkVisibility?.({ checkOpacity: true }) === false;
}

/** Calls back while the element cannot be seen: in a closed dialog or `<details>`, a tab that was left, or by its style. */
export function useWhenHidden(element: Element | null, onHidden: () => void): void {
  const tell = useEffectEvent(onHidden);
  useEffect(() => {
    if (!element) return;
    const timer = setInterval(() => isHidden(element) && tell(), CHECK_MS);
    return () => clearInterval(timer);
  }, [element]);
}
