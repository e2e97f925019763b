import { useEffect } from 'react';

/** Two taps this close, in milliseconds and in pixels, are a double tap. Safari's taps carry no count. */
const DOUBLE_TAP = { time: 400, distance: 24 };

function isGone(target: Element): boolean {
  return !target.isConnected || getComputedStyle(target).visibility === 'hidden';
}

/** Where a double click's first click makes its button go away, the second does not reach what lay beneath. */
export function useStrayClickGuard(): void {
  useEffect(() => {
    let last: { event: PointerEvent; control: Element | null } | undefined;
    let uncovered = false;
    let doubleTap = false;
    function press(event: PointerEvent): void {
      uncovered = Boolean(last?.control && isGone(last.control));
      doubleTap =
        last !== undefined &&
        event.pointerType === 'touch' &&
        event.timeStamp - last.event.timeStamp < DOUBLE_TAP.time &&
        Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_TAP.distance;
      last = { event, control: (event.target as Element).closest('button, [role=menuitem]') };
    }
    function click(event: MouseEvent): void {
      if (!uncovered || event.detail < (doubleTap ? 1 : 2)) return;
      event.stopPropagation();
      event.preventDefault();
    }
    const end = new AbortController();
    const options = { capture: true, signal: end.signal };
    addEventListener('pointerdown', press, options);
    addEventListener('click', click, options);
    addEventListener('dblclick', click, options);
    return () => end.abort();
  }, []);
}
